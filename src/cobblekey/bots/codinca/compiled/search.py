"""Planning a turn: list the ways to finish it, then let playouts choose among the likeliest."""

import math
import time
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from cobblekey.bots.codinca.compiled import beliefs
from cobblekey.bots.codinca.compiled.beliefs import Evidence
from cobblekey.bots.codinca.compiled.distances import distances
from cobblekey.bots.codinca.compiled.playouts import play_out
from cobblekey.bots.codinca.compiled.rules import IDLE, OVER, PLAYERS, SIZE
from cobblekey.bots.codinca.compiled.turns import Turns, best_turns
from cobblekey.bots.codinca.params import ANTI_STALL, SearchParams
from cobblekey.bots.jit import Array, ints
from cobblekey.bots.strategy import SearchLimit

PLAYOUTS_PER_EFFORT = 50
EFFORT_PER_SECOND = 1000
MAX_EFFORT_BY_CLOCK = 600
DEALS = 512
DEALS_FOR_ESTIMATES = 24
BATCH = 32
AS_GOOD = 0.01
NEARLY_AS_GOOD = 0.15

Score = Callable[[Array, Array, Array], None]
"""Takes the numbers of some turns and of some deals, and adds to each turn's total reward."""


class Situation(NamedTuple):
    """All that a plan depends on. It is made from a view, so it holds no secret."""

    game: tuple[int, ...]
    keys: tuple[str, ...]
    traps: tuple[tuple[int, int], ...]
    rivals: tuple[Evidence, ...]


@lru_cache(maxsize=256)
def plan(
    situation: Situation, params: SearchParams, seed: int, limit: SearchLimit
) -> tuple[int, ...]:
    """The actions that finish the turn. Cached, since each is asked for in a separate call."""
    game = ints(situation.game)
    table = distances(situation.keys)
    effort, deadline = _limits(limit)
    rng = np.random.default_rng([seed, *map(int, game)])
    deals = beliefs.deal(situation.rivals, table, DEALS, rng)
    traps = ints(situation.traps).reshape(-1, 2)
    # Two players can block each other for ever, and even ones that never block can cycle.
    stuck = game[IDLE] >= params.patience * game[PLAYERS]
    turns = best_turns(
        game, traps, deals[:DEALS_FOR_ESTIMATES], table, ANTI_STALL if stuck else params
    )

    def score(picks: Array, dealt: Array, totals: Array) -> None:
        seeds = rng.integers(1 << 48, size=len(dealt))
        play_out(turns.ends[picks], deals[dealt], seeds, table, np.zeros(SIZE, np.int64), totals)

    if turns.ends[0, OVER]:
        best = 0
    elif params.plays_out and not stuck:
        budget = effort * PLAYOUTS_PER_EFFORT
        [best] = successive_halving(
            breadth_for(turns, budget), 1, score, budget, lambda _: deadline
        )
    else:
        least = turns.estimates[0] - (NEARLY_AS_GOOD if stuck else AS_GOOD)
        best = int(rng.integers((turns.estimates >= least).sum()))
    return turns.actions_of(best)


def _limits(limit: SearchLimit) -> tuple[int, float]:
    if limit.effort is not None:
        return limit.effort, math.inf
    seconds = limit.seconds or 1
    effort = min(math.ceil(seconds * EFFORT_PER_SECOND), MAX_EFFORT_BY_CLOCK)
    return effort, time.monotonic() + 0.9 * seconds


def successive_halving(
    count: int, keep: int, score: Score, budget: int, deadline: Callable[[float], float]
) -> list[int]:
    """The best of ``count`` turns. Each round gets an equal share, and drops the worse half.

    ``deadline`` gives the time by which a share of the rounds must be over.
    """
    left = np.arange(count)
    rounds = math.ceil(math.log2(count / keep))
    played = 0
    totals = np.zeros(count)
    for done in range(1, rounds + 1):
        goal = played + max(1, budget // (rounds * len(left)))
        while played < goal and time.monotonic() <= deadline(done / rounds):
            batch = min(BATCH, goal - played)
            score(left, np.arange(played, played + batch) % DEALS, totals)
            played += batch
        better = np.argsort(-totals, kind="stable")[: max(keep, (len(left) + 1) // 2)]
        left, totals = left[better], totals[better]
    return [int(turn) for turn in left]


def breadth_for(turns: Turns, playouts: int) -> int:
    """How many of the turns so many playouts can tell apart."""
    return min(len(turns.ends), max(2, playouts // 100))
