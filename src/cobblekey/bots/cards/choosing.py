"""Lists of plays, and a beginner's choice among them."""

import random
from collections.abc import Iterable, Sequence
from contextlib import suppress

from cobblekey.core.errors import TooComplex
from cobblekey.core.move import Move


def found(plays: Iterable[Move]) -> list[Move]:
    """The plays, or those found by the time that the referee gives up."""
    listed: list[Move] = []
    with suppress(TooComplex):
        listed.extend(plays)
    return listed


def good_enough(plays: Sequence[Move], rng: random.Random, overlooks: float) -> Move:
    """A play with the best score that is not overlooked. Each score, best first, may be."""
    scores = sorted({play.points for play in plays})
    while len(scores) > 1 and rng.random() < overlooks:
        scores.pop()
    return rng.choice([play for play in plays if play.points == scores[-1]])
