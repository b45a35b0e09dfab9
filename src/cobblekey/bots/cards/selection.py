"""The greedy and easy ways to select a play."""

import random
from collections.abc import Iterable, Sequence

from cobblekey.core.move import PASS, Move


def most_points(plays: Iterable[Move], rng: random.Random) -> Move:
    """A play that scores most, or a pass."""
    best: list[Move] = []
    for play in plays:
        if not best or play.points > best[0].points:
            best = [play]
        elif play.points == best[0].points:
            best.append(play)
    return rng.choice(best) if best else PASS


def good_enough(plays: Sequence[Move], rng: random.Random, overlooks: float) -> Move:
    """A play with the best score left, after skipping each top score with chance ``overlooks``."""
    scores = sorted({play.points for play in plays})
    while len(scores) > 1 and rng.random() < overlooks:
        scores.pop()
    return rng.choice([play for play in plays if play.points == scores[-1]])
