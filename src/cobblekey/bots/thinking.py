"""What every way of choosing a move has in common."""

import random
from collections.abc import Callable
from typing import NamedTuple

from cobblekey.core.move import Move
from cobblekey.core.state import View


class Allowance(NamedTuple):
    """How much a bot may think about one move. ``effort`` wins over ``seconds``."""

    seconds: float | None
    effort: int | None


Strategy = Callable[[View, random.Random, Allowance], Move]


def at_random(view: View, rng: random.Random, allowance: Allowance) -> Move:
    return rng.choice(view.legal_moves())
