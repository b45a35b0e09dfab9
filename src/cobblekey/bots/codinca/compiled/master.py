"""``master``'s search. It weighs a stalemate by who would win it, and uses all of its time."""

import math
import sys
import time
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from cobblekey.bots.codinca.compiled import beliefs, search
from cobblekey.bots.codinca.compiled.distances import distances
from cobblekey.bots.codinca.compiled.rules import (
    IDLE,
    KEYS_LEFT,
    OVER,
    PLAYERS,
    SEAT,
    SIZE,
    STALL_TURNS,
)
from cobblekey.bots.codinca.compiled.search import Situation
from cobblekey.bots.codinca.compiled.standoffs import play_out
from cobblekey.bots.codinca.compiled.turns import best_turns
from cobblekey.bots.codinca.params import SearchParams
from cobblekey.bots.jit import Array, ints
from cobblekey.bots.strategy import SearchLimit

SHARE_OF_TIME = 0.85
SHORTLIST = 3
SHORTLIST_PLAYOUTS = 3000
LEANING = 2
"""How far a long quiet spell moves the weight of blocking: up when ahead, and down when behind."""


@lru_cache(maxsize=256)
def plan(
    situation: Situation, params: SearchParams, seed: int, limit: SearchLimit
) -> tuple[int, ...]:
    """The actions that finish the turn. Cached, since each is asked for in a separate call."""
    game = situation.game
    if not game[STALL_TURNS] and game[IDLE] >= params.patience * game[PLAYERS]:
        # With no stalemate rule, only giving way can end a standoff.
        return search.plan(situation, params, seed, limit)
    if limit.effort is not None:
        return Search(situation, params, seed).best(1, limit.effort * search.PLAYOUTS_PER_EFFORT)[0]
    seconds = limit.seconds or 1
    deadline = time.monotonic() + SHARE_OF_TIME * seconds
    expected = math.ceil(seconds * search.EFFORT_PER_SECOND) * search.PLAYOUTS_PER_EFFORT
    return Search(situation, params, seed).best(1, expected, deadline)[0]


class Search:
    """The likeliest ways to finish one turn, and playouts from them over rivals' likely hands."""

    def __init__(self, situation: Situation, params: SearchParams, seed: int) -> None:
        game = ints(situation.game)
        self._table = distances(situation.keys)
        self._rng = np.random.default_rng([seed, *situation.game])
        self._deals = beliefs.deal(situation.rivals, self._table, search.DEALS, self._rng)
        traps = ints(situation.traps).reshape(-1, 2)
        params = params._replace(blocking=params.blocking * _will_to_block(situation.game))
        hands = self._deals[: search.DEALS_FOR_ESTIMATES]
        self._turns = best_turns(game, traps, hands, self._table, params)

    def best(
        self, keep: int, playouts: int, deadline: float | None = None
    ) -> list[tuple[int, ...]]:
        """The best turns' actions. With a deadline it goes on until then, past ``playouts``."""
        turns, start = self._turns, time.monotonic()
        if turns.ends[0, OVER]:
            return [turns.actions_of(0)]

        def score(picks: Array, dealt: Array, totals: Array) -> None:
            totals += self._play(turns.ends[picks], self._deals[dealt])[1].sum(axis=1)

        def due(share: float) -> float:
            return start + share * (deadline - start) if deadline else math.inf

        count = search.breadth_for(turns, playouts)
        budget = sys.maxsize if deadline else playouts
        best = search.successive_halving(count, keep, score, budget, due)
        return [turns.actions_of(row) for row in best]

    def shortlist(self) -> list[tuple[int, ...]]:
        return self.best(SHORTLIST, SHORTLIST_PLAYOUTS)

    def chances(self, ends: Sequence[tuple[int, ...]]) -> list[tuple[float, float]]:
        """Each end's chance of winning, and the standard error of its gap to the best."""
        wins, _ = self._play(ints(ends), self._deals)
        gaps = wins[wins.sum(axis=1).argmax()] - wins
        errors = gaps.std(axis=1, ddof=1) / math.sqrt(len(self._deals))
        return list(zip(wins.mean(axis=1).tolist(), errors.tolist(), strict=True))

    def _play(self, ends: Array, deals: Array) -> tuple[Array, Array]:
        wins, rewards = np.zeros((2, len(ends), len(deals)))
        seeds = self._rng.integers(1 << 48, size=len(deals))
        play_out(ends, deals, seeds, self._table, np.zeros(SIZE, np.int64), wins, rewards)
        return wins, rewards


def _will_to_block(game: Sequence[int]) -> float:
    if not game[STALL_TURNS]:
        return 1
    left = list(game[KEYS_LEFT : KEYS_LEFT + game[PLAYERS]])
    own = left.pop(game[SEAT])
    ahead = (own < min(left)) - (own > min(left))
    return max(0, 1 + LEANING * ahead * game[IDLE] / game[STALL_TURNS])
