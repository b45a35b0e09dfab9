"""Marks, and the stars that they earn."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

STAR_SHARES = (Fraction(3, 5), Fraction(4, 5), Fraction(19, 20))
"""The share of marks that must be right for one, two and three stars."""
STARS_TO_PASS = 2


class Mark(NamedTuple):
    """One answer or turn: the cards that it was about, and if it was right first time, unaided."""

    cards: tuple[str, ...]
    right: bool


def stars(marks: Sequence[Mark]) -> int:
    share = Fraction(sum(mark.right for mark in marks), len(marks))
    return sum(share >= needed for needed in STAR_SHARES)
