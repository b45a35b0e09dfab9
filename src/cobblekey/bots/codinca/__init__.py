"""The ways of choosing a Codinca move."""

import random
from functools import partial

from cobblekey.bots.codinca.greedy import greedy
from cobblekey.bots.codinca.params import HARD, MEDIUM, Style
from cobblekey.bots.codinca.plain import easy, racer
from cobblekey.bots.strategy import SearchLimit, Strategy
from cobblekey.core.move import Move
from cobblekey.core.state import View


def _search(style: Style, view: View, rng: random.Random, allowance: SearchLimit) -> Move:
    # Numba takes most of a second to load, so only a bot that searches pays for it.
    from cobblekey.bots.codinca.compiled.player import choose

    return choose(view, rng, allowance, style)


STRATEGIES: dict[str, Strategy] = {
    "greedy": greedy,
    "easy": easy,
    "medium": partial(_search, MEDIUM),
    "hard": partial(_search, HARD),
}
FALLBACKS: dict[str, Strategy] = {"medium": racer, "hard": racer}
