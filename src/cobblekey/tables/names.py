"""Names that people type: tidying one, telling whether two look alike, and sorting them."""

import re
import unicodedata

from cobblekey.tables.errors import Refusal

MAX_NAME = 40

# Spaces, and the letters and signs that are drawn as one, such as the Hangul filler.
_BLANKS = re.compile(
    "[ \xa0\u115f\u1160\u1680\u2000-\u200a\u202f\u205f\u2800\u3000\u3164\uffa0\U0001d159]+"
)
# Emoji, Persian, Mongolian and the scripts of India need these. Other unseen marks can hide or
# reorder text. A flag such as Scotland's is a black flag followed by tags.
_NEEDED_UNSEEN = re.compile("[\u180e\u200c\u200d]|\U0001f3f4[\U000e0030-\U000e007a]{3,7}\U000e007f")
_UNPRINTABLE = {"Cc", "Cf", "Cs", "Zl", "Zp"}
# What Unicode says to draw as nothing, but for the tags that tell one flag from another.
_IGNORABLE = re.compile(
    "[\xad\u034f\u061c\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e\u2060-\u206f"
    "\ufe00-\ufe0f\ufeff\ufff0-\ufff8\U000e0000-\U000e001f\U000e0080-\U000e0fff]"
)
# Turkish dotless i, apostrophes and dashes, then Cyrillic and Greek letters with a Latin twin.
_TWINS = str.maketrans(
    "ı‘’ʼ`‐‒–—−авекмнорстухіјѕαβεζηικμνορτυχ",  # noqa: RUF001
    "i''''-----abekmhopctyxijsabezhikmnoptyx",
)
# Unicode does not split these into a letter and an accent.
_PLAIN_LETTERS = str.maketrans(
    {"æ": "ae", "œ": "oe", "þ": "th", "ð": "d", "đ": "d", "ħ": "h", "ł": "l", "ø": "o", "ı": "i"}  # noqa: RUF001
)


def clean_name(typed: str) -> str:
    """One short, visible line with single spaces. Raises ``Refusal``."""
    name = _BLANKS.sub(" ", unicodedata.normalize("NFC", typed.strip()[: 4 * MAX_NAME])).strip(" ")
    if len(name) > MAX_NAME:
        raise Refusal("name_too_long", limit=MAX_NAME)
    if any(unicodedata.category(mark) in _UNPRINTABLE for mark in _NEEDED_UNSEEN.sub("", name)):
        raise Refusal("name_not_plain")
    if all(unicodedata.category(mark)[0] in "MZ" for mark in name_key(name)):
        raise Refusal("name_empty")
    return name


def name_key(name: str) -> str:
    """It is the same for names that look alike. An accent makes a different name."""
    letters = _folded(name).translate(_TWINS)
    # The small form of the Turkish İ is an i with a second dot.
    return letters.replace("i\u0307", "i")


def name_order(name: str) -> tuple[str, str]:
    """A key for sorting, in which case and accents only break ties."""
    letters = _folded(name)
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return plain.translate(_PLAIN_LETTERS), letters


def _folded(name: str) -> str:
    seen = unicodedata.normalize("NFKD", _IGNORABLE.sub("", name))
    return _BLANKS.sub(" ", unicodedata.normalize("NFKD", seen.casefold())).strip()
