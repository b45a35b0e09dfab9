"""Reading TOML. This is the one reader of the TOML files that users bring."""

import re
import tomllib
from collections.abc import Mapping

from cobblekey.core.errors import BadSetup, excerpt
from cobblekey.decks.keyboards import WIDE_SPACE, ascii_signs
from cobblekey.decks.values import INVISIBLE, UNUSUAL_SPACES

_DECK_KEY = re.compile(r"^[ \t]*(\[\[? ?(actions|keys) ?\]|(actions|layout) *=)", re.I | re.M)
_CARD_START = re.compile(r"""\s*\[\[\s*["']?actions["']?\s*\]\]""", re.IGNORECASE)
_STRAIGHT_QUOTES = str.maketrans("“”„‘’", '"""\'\'')  # noqa: RUF001
_STRING_OR_COMMENT = re.compile(
    r"""(#.*|"{3}[\s\S]*?(?:"{3}|\Z)|'{3}[\s\S]*?(?:'{3}|\Z)|"(?:[^"\\\n]|\\.)*+"?|'[^'\n]*+'?)"""
)
_KEY_PART = r"""[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'"""
_LONG_KEY = re.compile(rf"(?:\.[ \t]*+(?:{_KEY_PART})[ \t]*+){{20}}")


def has_deck_key(text: str) -> bool:
    """Whether some line starts a part of a deck, as TOML writes it."""
    return _DECK_KEY.search(text) is not None


def card_lines(text: str) -> list[int]:
    """The line on which each Action Card starts, since ``tomllib`` keeps no positions."""
    return [number for number, line in enumerate(text.split("\n"), 1) if _CARD_START.match(line)]


def read_toml(text: str, name: str) -> Mapping[str, object]:
    """``name`` is the file's, for an error to quote. Raises ``BadSetup``."""
    spaced = INVISIBLE.sub("", UNUSUAL_SPACES.sub(" ", text))
    reason = ""
    # A word processor curls the quotes of TOML itself, as well as those in the code.
    straight = spaced.translate(_STRAIGHT_QUOTES)
    for attempt in dict.fromkeys([text, _with_ascii_signs(spaced), _with_ascii_signs(straight)]):
        # tomllib's time grows with the square of a dotted key's parts.
        if _LONG_KEY.search(attempt):
            raise BadSetup("deck_toml_too_deep")
        try:
            return tomllib.loads(attempt)
        except RecursionError:
            raise BadSetup("deck_toml_too_deep") from None
        except ValueError as error:
            reason = str(error)
    raise BadSetup("not_toml", file=name, reason=excerpt(reason, 200))


def _with_ascii_signs(text: str) -> str:
    # The odd parts are strings and comments.
    parts = _STRING_OR_COMMENT.split(text)
    parts[::2] = [ascii_signs(part.replace(WIDE_SPACE, " ")) for part in parts[::2]]
    return "".join(parts)
