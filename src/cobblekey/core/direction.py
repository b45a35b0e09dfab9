"""Text that reads from right to left, as Arabic and Hebrew do."""

import re
import unicodedata

_LETTERS = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff"
_RIGHT_TO_LEFT = re.compile(f"[{_LETTERS}]")
_PHRASE = re.compile(rf"[{_LETTERS}](?:[\d_\u200c ]*+[{_LETTERS}])*+\w*")
LEFT_TO_RIGHT_MARK = "\u200e"
JOINERS = "\u200c\u200d"
"""Unprintable, but part of the spelling of Persian and of India's scripts."""


def has_right_to_left(text: str) -> bool:
    return _RIGHT_TO_LEFT.search(text) is not None


def reads_right_to_left(text: str) -> bool:
    """A text takes the direction of its first letter."""
    kinds = map(unicodedata.bidirectional, text)
    return next((kind for kind in kinds if kind in ("L", "R", "AL")), "L") != "L"


def isolated(text: str) -> str:
    """Right-to-left text between marks that keep its order apart from that of the sentence."""
    return f"\u2068{text}\u2069" if has_right_to_left(text) else text


def in_code_order(code: str) -> str:
    """Code to show. Without a mark after it, a right-to-left name swaps places with ``= 3``."""
    return _PHRASE.sub(rf"\g<0>{LEFT_TO_RIGHT_MARK}", code)
