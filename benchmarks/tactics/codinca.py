"""Simple strategies for Codinca. Each plays as ``hard`` does, but for one habit."""

import random
import sys
from collections.abc import Callable
from functools import partial

from cobblekey.bots.codinca.params import HARD, SearchParams
from cobblekey.bots.strategy import SearchLimit, Strategy
from cobblekey.core.move import Move
from cobblekey.core.state import View
from cobblekey.games.codinca.keys import KEYS_TO_WIN

STUBBORN = HARD._replace(patience=sys.maxsize // 8)
STALLING = STUBBORN._replace(blocking=5, plays_out=False, any_card=False)


def always_block(view: View) -> SearchParams:
    return STUBBORN


def block_when_ahead(view: View) -> SearchParams:
    return STUBBORN if _is_ahead(view) else HARD


def stall(view: View) -> SearchParams:
    return STALLING if _is_ahead(view) else HARD


def hoard(view: View) -> SearchParams:
    on_last_key = view.observation.known.scores[view.to_move] == KEYS_TO_WIN - 1
    return HARD if on_last_key else HARD._replace(cards=0)


def _is_ahead(view: View) -> bool:
    scores = list(view.observation.known.scores)
    return bool(scores.pop(view.to_move) > max(scores))


def _play(
    habit: Callable[[View], SearchParams], view: View, rng: random.Random, limit: SearchLimit
) -> Move:
    # Imported here, so that a benchmark of another game does not wait for Numba.
    from cobblekey.bots.codinca.compiled.player import choose

    return choose(view, rng, limit, habit(view))


TACTICS: dict[str, Strategy] = {
    habit.__name__: partial(_play, habit)
    for habit in (always_block, block_when_ahead, stall, hoard)
}
