"""The ``Strategy`` signature that every bot level implements, and checks on its input."""

import random
from collections.abc import Callable
from typing import NamedTuple

from cobblekey.core.errors import BadSetup, IllegalMove
from cobblekey.core.move import Move
from cobblekey.core.state import View


class SearchLimit(NamedTuple):
    """How much a bot may think about one move. ``effort`` wins over ``seconds``."""

    seconds: float | None
    effort: int | None


Strategy = Callable[[View, random.Random, SearchLimit], Move]


def check_view(view: View) -> None:
    if not isinstance(view, View):
        raise BadSetup("bot_needs_view", found=type(view).__name__)


def check_to_move(view: View) -> None:
    check_view(view)
    if view.is_over:
        raise IllegalMove("game_over")
    if view.seat != view.to_move:
        raise IllegalMove("bot_not_to_move", seat=view.to_move)


def at_random(view: View, rng: random.Random, limit: SearchLimit) -> Move:
    return rng.choice(view.legal_moves())
