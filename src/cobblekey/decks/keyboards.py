"""The signs and digits that other keyboards type in place of ASCII's."""

import re
import unicodedata

from cobblekey.cards.language.characters import is_assigned

WIDE_SPACE = "\u3000"
WIDE_DOUBLE_QUOTE = "\uff02"
WIDE_SINGLE_QUOTE = "\uff07"
WIDE_HASH = "\uff03"

_FULL_WIDTH = {0xFEE0 + code: code for code in range(ord("!"), ord("~") + 1)}
_CJK = str.maketrans("、。､｡【】「」〔〕《》〈〉〜", ",.,.[][][]<><>~")  # noqa: RUF001
_ARABIC = str.maketrans("،؛٪٫٭", ",;%.*")  # noqa: RUF001
_SIGNS = {**_FULL_WIDTH, **_CJK, **_ARABIC}
# A Japanese keyboard types a long vowel for the minus sign. No word starts with one.
_LONG_VOWEL = re.compile(r"(?<![^\W\d])\u30fc")
_WORD = re.compile(r"(?:\w|[^\x00-\x7f\s])+")


def ascii_digits(text: str) -> str:
    """Text with the decimal digits of every script as 0 to 9."""
    return re.sub(r"(?![0-9])\d", _ascii_digit, text)


def _ascii_digit(digit: re.Match[str]) -> str:
    return str(unicodedata.decimal(digit[0])) if is_assigned(digit[0]) else digit[0]


def ascii_signs(code: str) -> str:
    """Code with no strings or comments in it. A digit in a name stays, as part of that name."""
    if code.isascii():
        return code
    code = _LONG_VOWEL.sub("-", code.translate(_SIGNS))
    return _WORD.sub(_ascii_number, code)


def _ascii_number(word: re.Match[str]) -> str:
    return ascii_digits(word[0]) if word[0][0].isdecimal() else word[0]
