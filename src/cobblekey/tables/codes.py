"""The codes that name tables."""

import re
import secrets
import unicodedata

# No two look alike in either letter case, and without vowels they spell no words.
ALPHABET = "23456789CDFHJKMNPRTVWXY"
LENGTH = 8

_CODE = re.compile(f"[{ALPHABET}]{{{LENGTH}}}")
_MAX_TYPED = 100
# A Japanese keyboard types U+30FC for a hyphen, and a pasted code may bring unseen marks.
_FILLER = re.compile(r"[\s\-\xad\u200b-\u2015\u2060\u2212\u30fc\ufeff]")


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def read_code(typed: str) -> str | None:
    """The code that was meant, whatever its case, width, spaces and dashes. None if it is none."""
    code = _FILLER.sub("", unicodedata.normalize("NFKC", typed[:_MAX_TYPED])).upper()
    return code if _CODE.fullmatch(code) else None


def page_code(typed: str) -> str:
    """What a page calls the code in its address. The browser keeps its tokens under that."""
    return read_code(typed) or typed.upper()
