"""``master`` in either card game: flat Monte Carlo, with successive halving of the moves."""

import math
import random
import time
import warnings
from collections.abc import Callable, Sequence
from importlib.util import find_spec
from statistics import fmean, stdev
from typing import NamedTuple, Protocol

from cobblekey.bots.estimates import Choice, Estimate
from cobblekey.bots.strategy import SearchLimit, Strategy, check_to_move
from cobblekey.core.messages import say
from cobblekey.core.move import Move
from cobblekey.core.state import View

PLAYOUTS_PER_EFFORT = 20
BATCH = 200
"""The playouts between two looks at the clock."""
SHARE_OF_TIME = 0.95
SHORTLIST = 3
SHORTLIST_PLAYOUTS = 1000
ESTIMATE_DEALS = 200


class Playouts(Protocol):
    """The correct moves of one decision, and a way to try them."""

    @property
    def moves(self) -> Sequence[Move]: ...

    def chances(self, picks: Sequence[int], deals: int, rng: random.Random) -> list[list[float]]:
        """For each move picked, its chance of winning in each of the same new deals."""


class Master(NamedTuple):
    """``prepare`` takes a view, moves to include and a deadline. None means it cannot search."""

    prepare: Callable[[View, Sequence[Move], float], Playouts | None]
    fallback: Strategy

    def choose(self, view: View, rng: random.Random, limit: SearchLimit) -> Move:
        if not find_spec("numba"):
            warnings.warn(say("missing.numba"), RuntimeWarning, stacklevel=1)
            return self.fallback(view, rng, limit)
        budget = deadline = math.inf
        if limit.effort:
            budget = limit.effort * PLAYOUTS_PER_EFFORT
        else:
            deadline = time.monotonic() + SHARE_OF_TIME * (limit.seconds or 1)
        if (playouts := self.prepare(view, (), deadline)) is None:
            return self.fallback(view, rng, limit)
        return playouts.moves[_best(playouts, 1, rng, budget, deadline)[0]]

    def estimate(self, view: View, also: Sequence[Choice] = ()) -> list[Estimate] | None:
        """An ``Estimator``."""
        check_to_move(view)
        if view.observation.pending or not find_spec("numba"):
            return None
        asked = [move for (move,) in also]
        if (playouts := self.prepare(view, asked, math.inf)) is None:
            return None
        rng, moves = random.Random(0), playouts.moves
        picks = _best(playouts, SHORTLIST, rng, SHORTLIST_PLAYOUTS, math.inf)
        picks += [at for at, move in enumerate(moves) if move in asked and at not in picks]
        # New deals, since those that chose the shortlist flatter it.
        rows = playouts.chances(picks, ESTIMATE_DEALS, rng)
        best = max(rows, key=sum)
        estimates = [
            Estimate((moves[pick],), fmean(row), _error_of_gap(best, row))
            for pick, row in zip(picks, rows, strict=True)
        ]
        return sorted(estimates, key=lambda estimate: -estimate.chance)


def _best(
    playouts: Playouts, keep: int, rng: random.Random, budget: float, deadline: float
) -> list[int]:
    """The best moves. Each round has an equal share of the limit, and drops the worse half."""
    left = list(range(len(playouts.moves)))
    totals = [0.0] * len(left)
    rounds = math.ceil(math.log2(len(left) / keep))
    for done in range(rounds):
        now = time.monotonic()
        until = now + (deadline - now) / (rounds - done)
        deals_left = budget / (rounds * len(left))
        while True:
            deals = math.ceil(min(deals_left, BATCH / len(left)))
            for pick, row in zip(left, playouts.chances(left, deals, rng), strict=True):
                totals[pick] += sum(row)
            deals_left -= deals
            if deals_left <= 0 or time.monotonic() > until:
                break
        left.sort(key=lambda pick: -totals[pick])
        if time.monotonic() > deadline:
            break
        del left[max(keep, (len(left) + 1) // 2) :]
    return left[:keep]


def _error_of_gap(one: Sequence[float], other: Sequence[float]) -> float:
    return stdev(a - b for a, b in zip(one, other, strict=True)) / math.sqrt(len(one))
