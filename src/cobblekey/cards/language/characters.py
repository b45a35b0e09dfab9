"""Characters as Python 3.11 knows them. Each later Python has a later Unicode than its 14.0."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from cobblekey.cards.language.machine import RunError

UNCOMMON = re.compile("[^\x00-\u052f\u2010-\u205e\u2190-\u27bf]")
"""Beyond Latin, Greek, Cyrillic and symbols. A card may hold these, but a run cannot make them."""

# Names may hold these from Unicode 15.1 on.
_NEW_IN_NAMES = "\u200c\u200d\u30fb\uff65"
# Python's versions differ on which of the names that are made by rule it knows, and in what case.
_NAMED_BY_RULE = ("CJK UNIFIED", "HANGUL SYLLABLE", "TANGUT IDEOGRAPH")

# In Unicode 14 the first three are small letters with no capital, as their stand-ins still are.
_RECASED = "\u019b\u0264\u0295"
_STAND_INS = "\U0001d41a\U0001d41b\U0001d41c"
_TO_STAND_INS = str.maketrans(_RECASED, _STAND_INS)
_FROM_STAND_INS = str.maketrans(_STAND_INS, _RECASED)
_CASE_METHODS = "capitalize casefold islower istitle isupper lower swapcase title upper"
_CASE_CHANGED = frozenset("\u10fc\ua7d3\ua7d5\ua7f2\ua7f3\ua7f4\uab69\U0001171e" + _STAND_INS)
_NOW_NUMERIC = frozenset(
    "两京俩倆拐洞皕秭鈎钩"
    "\U00012038\U00012039\U00012079\U00012226\U0001222b\U0001230b\U0001230d\U00012399"
)
# For each method of text, the characters on which it has changed since, and so is unsupported.
_CHANGED = {"isnumeric": _NOW_NUMERIC, **dict.fromkeys(_CASE_METHODS.split(), _CASE_CHANGED)}


@cache
def _unassigned() -> re.Pattern[str]:
    spans = Path(__file__).with_name("unicode_14.txt").read_text(encoding="ascii")
    escaped = re.sub(r"\w+", lambda code: rf"\U{code[0]:0>8}", spans)
    return re.compile(f"[^{''.join(escaped.split())}]")


def is_assigned(character: str) -> bool:
    """Whether Unicode 14 gives this character a meaning."""
    return character.isascii() or not _unassigned().match(character)


def unknown_in_text(text: str) -> str | None:
    """The first character that a card's text may not hold."""
    return next((each for each in UNCOMMON.findall(text) if not is_assigned(each)), None)


def unknown_in_code(code: str) -> str | None:
    """The first character that a later Python might take for part of a name."""
    return next((each for each in code if each in _NEW_IN_NAMES or not is_assigned(each)), None)


def is_known_name(name: str) -> bool:
    r"""Whether every Python reads ``\N{name}`` alike. Later ones know more names and aliases."""
    try:
        character = unicodedata.lookup(name)
    except KeyError:
        return False
    name = name.upper()
    if len(character) > 1 or not is_assigned(character) or name.startswith(_NAMED_BY_RULE):
        return False
    return name == unicodedata.name(character, "") if UNCOMMON.match(character) else name != "EM"


def escape_unassigned(shown: str) -> str:
    """Escape in a ``repr`` what Python 3.11 would, though a later one can print it."""
    if shown.isascii():
        return shown
    return _unassigned().sub(lambda found: ascii(found[0])[1:-1], shown)


def text_method(text: str, name: str) -> Callable[..., Any]:
    """The method ``name`` of this text, with the results that Unicode 14 gives."""
    method: Callable[..., Any] = getattr(text, name)
    if text.isascii() or name not in _CHANGED:
        return method
    if not _CHANGED[name].isdisjoint(text):
        raise RunError("unsupported")

    def on_stand_ins(*args: Any, **keywords: Any) -> Any:
        result = getattr(text.translate(_TO_STAND_INS), name)(*args, **keywords)
        return result.translate(_FROM_STAND_INS) if type(result) is str else result

    return on_stand_ins
