"""Decoding a text file, with a warning when its encoding had to be guessed."""

import math
import re

from charset_normalizer import CharsetMatch, from_bytes

from cobblekey.core.errors import BadSetup, excerpt
from cobblekey.decks.diagnostics import WHOLE_FILE, Diagnostics

# The code pages in which Excel on Windows saves a "CSV". Latin-1 accepts any byte, so that a file
# in another still opens, with the warning.
_NARROW_ENCODINGS = [
    *("utf_8", "cp1252", "cp1250", "cp1251", "cp1253", "cp1254"),
    *("cp932", "gb18030", "cp950", "cp949", "latin_1"),
]
_MAX_WESTERN_CHAOS = 0.1
_WIDE_ENCODINGS = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]
_NON_ASCII_WORD = re.compile(r"\w{0,15}[^\x00-\x7f]\w{0,15}")


def decode(content: bytes, diagnostics: Diagnostics) -> str:
    """The text, with a line feed for every line end. Raises ``BadSetup``."""
    encodings = _WIDE_ENCODINGS if b"\0" in content.rstrip(b"\0") else _NARROW_ENCODINGS
    # Code and card symbols score as noise, so no score rejects a match.
    matches = from_bytes(
        content, cp_isolation=encodings, threshold=math.inf, preemptive_behaviour=False
    )
    match = max(matches, key=_preference, default=None)
    if match is None:
        raise BadSetup("deck_not_text")
    text = str(match).lstrip("\ufeff").rstrip("\x1a\0")
    # One stray NUL makes narrow text pass as UTF-16, with its line ends swallowed.
    lost_lines = not match.bom and content.count(b"\n") > 2 * text.count("\n") + 1
    if "\0" in text or lost_lines:
        raise BadSetup("deck_not_text")
    if not match.encoding.startswith("utf") and (word := _NON_ASCII_WORD.search(text)):
        _refuse_mixed_encodings(content)
        facts = {"encoding": match.encoding, "word": excerpt(word[0])}
        diagnostics.warn(WHOLE_FILE, "deck_encoding_guessed", **facts)
    return re.sub(r"\r\r?\n|\r", "\n", text)


def _preference(match: CharsetMatch) -> tuple[bool, bool]:
    """Valid UTF-8, then a plausible Windows-1252: a deck has too few accents to rank code pages."""
    is_western = "cp1252" in match.could_be_from_charset and match.chaos <= _MAX_WESTERN_CHAOS
    return match.encoding == "utf_8", is_western


def _refuse_mixed_encodings(content: bytes) -> None:
    """A UTF-8 file with a few foreign bytes would have all its other accents misread."""
    text = content.decode("utf-8", "replace")
    invalid = text.count("\ufffd")
    valid = sum(not letter.isascii() for letter in text) - invalid
    if valid >= invalid or text.startswith("\ufeff"):
        line = text.partition("\ufffd")[0].count("\n") + 1
        raise BadSetup("deck_mixed_encoding", line=line)
