"""The strategies for Codinca, by level."""

import random
from collections.abc import Sequence
from functools import partial
from importlib.util import find_spec

from cobblekey.bots.codinca.greedy import greedy
from cobblekey.bots.codinca.params import HARD, MASTER, MEDIUM, SearchParams
from cobblekey.bots.codinca.racers import beginner, easy, racer
from cobblekey.bots.estimates import Choice, Estimate
from cobblekey.bots.strategy import SearchLimit, Strategy, check_to_move
from cobblekey.core.errors import BadSetup
from cobblekey.core.move import Move
from cobblekey.core.state import View


def _search(params: SearchParams, view: View, rng: random.Random, limit: SearchLimit) -> Move:
    # Numba takes most of a second to load, so only a bot that searches pays for it.
    try:
        from cobblekey.bots.codinca.compiled.player import choose
    except ModuleNotFoundError as error:
        if error.name != "numba":
            raise
        # A weaker bot under the same name would spoil a measurement. Tables use FALLBACKS.
        raise BadSetup("bot_needs_numba") from None

    return choose(view, rng, limit, params)


def estimate(view: View, also: Sequence[Choice] = ()) -> list[Estimate] | None:
    """An ``Estimator``."""
    check_to_move(view)
    if not find_spec("numba"):
        return None
    from cobblekey.bots.codinca.compiled import player

    return player.estimate(view, also)


STRATEGIES: dict[str, Strategy] = {
    "greedy": greedy,
    "beginner": beginner,
    "easy": easy,
    "medium": partial(_search, MEDIUM),
    "hard": partial(_search, HARD),
    "master": partial(_search, MASTER),
}
FALLBACKS: dict[str, Strategy] = {"medium": racer, "hard": racer, "master": racer}
