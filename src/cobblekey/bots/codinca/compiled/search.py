"""Planning a turn: list the ways to finish it, then let playouts choose among the likeliest."""

import math
import time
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
    if turns.ends[0, OVER]:
        best = 0
    elif params.plays_out and not stuck:
        best = _successive_halving(turns, deals, table, rng, effort * PLAYOUTS_PER_EFFORT, deadline)
    else:
        least = turns.estimates[0] - (NEARLY_AS_GOOD if stuck else AS_GOOD)
        best = int(rng.integers((turns.estimates >= least).sum()))
    return tuple(int(action) for action in turns.actions[best] if action >= 0)


def _limits(limit: SearchLimit) -> tuple[int, float]:
    if limit.effort is not None:
        return limit.effort, math.inf
    seconds = limit.seconds or 1
    effort = min(math.ceil(seconds * EFFORT_PER_SECOND), MAX_EFFORT_BY_CLOCK)
    return effort, time.monotonic() + 0.9 * seconds


def _successive_halving(
    turns: Turns, deals: Array, table: Array, rng: np.random.Generator, budget: int, deadline: float
) -> int:
    """The best turn. Each round gets an equal share of the playouts, and drops the worse half."""
    left = np.arange(min(len(turns.ends), max(2, budget // 100)))
    rounds = math.ceil(math.log2(len(left)))
    played = 0
    totals = np.zeros(len(left))
    scratch = np.zeros(SIZE, np.int64)
    while len(left) > 1:
        ends = turns.ends[left]
        goal = played + max(1, budget // (rounds * len(left)))
        while played < goal:
            if time.monotonic() > deadline:
                return int(left[np.argmax(totals)])
            count = min(BATCH, goal - played)
            batch = deals[np.arange(played, played + count) % len(deals)]
            play_out(ends, batch, rng.integers(1 << 48, size=count), table, scratch, totals)
            played += count
        better = np.argsort(-totals, kind="stable")[: (len(left) + 1) // 2]
        left, totals = left[better], totals[better]
    return int(left[0])
