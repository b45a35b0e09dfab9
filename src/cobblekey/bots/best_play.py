"""The greedy choice among plays, for both card games."""

import random
from collections.abc import Iterable
from contextlib import suppress

from cobblekey.core.errors import TooComplex
from cobblekey.core.move import PASS, Move


def most_points(plays: Iterable[Move], rng: random.Random) -> Move:
    """A play that scores most, or a pass. If the referee gives up, the best found by then."""
    best: list[Move] = []
    with suppress(TooComplex):
        for play in plays:
            if not best or play.points > best[0].points:
                best = [play]
            elif play.points == best[0].points:
                best.append(play)
    return rng.choice(best) if best else PASS
