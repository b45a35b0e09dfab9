"""Marks, and the stars that they earn."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

STAR_SHARES = (Fraction(3, 5), Fraction(4, 5), Fraction(19, 20))
"""The share of marks that must be right for one, two and three stars."""
STARS_TO_PASS = 2
ANSWERS_TO_PASS = 12
"""A pass needs this many right answers, since a match can go well by copying the table."""


class Mark(NamedTuple):
    """One answer or turn: the cards that it was about, and if it was right first time, unaided."""

    cards: tuple[str, ...]
    right: bool


def stars(answers: Sequence[Mark], turns: Sequence[Mark]) -> int:
    marks = [*answers, *turns]
    share = Fraction(sum(mark.right for mark in marks), len(marks))
    earned = sum(share >= needed for needed in STAR_SHARES)
    if sum(mark.right for mark in answers) < ANSWERS_TO_PASS:
        return min(earned, STARS_TO_PASS - 1)
    return earned
