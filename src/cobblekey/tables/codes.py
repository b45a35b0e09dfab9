"""The codes that name tables."""

import re
import secrets

# No two look alike in either letter case, and without vowels they spell no words.
ALPHABET = "23456789CDFHJKMNPRTVWXY"
LENGTH = 8

_CODE = re.compile(f"[{ALPHABET}]{{{LENGTH}}}")


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def read_code(typed: str) -> str | None:
    """The code that was meant, whatever its case, spaces and hyphens. None if it is no code."""
    code = re.sub(r"[\s-]", "", typed).upper()
    return code if _CODE.fullmatch(code) else None
