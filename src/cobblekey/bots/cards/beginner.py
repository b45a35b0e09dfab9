"""How a newcomer picks a play in either card game."""

import random
from collections.abc import Sequence

from cobblekey.core.move import Move


def short_play(plays: Sequence[Move], rng: random.Random, compares: int) -> Move:
    """The best of a few plays, noticed at random among those that use fewest cards."""
    fewest = min(len(play.parts) for play in plays)
    shortest = [play for play in plays if len(play.parts) == fewest]
    return max(rng.choices(shortest, k=compares), key=lambda play: play.points)
