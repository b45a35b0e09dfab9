"""What solves an Action Card, how often a hand holds it, and the points that this earns.

Work is counted in steps and never in time, so the answers are the same on every machine.
"""

import random
from collections.abc import Iterator, Mapping
from itertools import permutations
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cobblekey.cards.asterisks import solves
from cobblekey.cards.budget import Budget
from cobblekey.cards.decision_tree import DecisionTree
from cobblekey.cards.language import Verdict
from cobblekey.cards.numbers import ASTERISK, COLOURS, FACES, VALUES
from cobblekey.core.errors import TooComplex

HAND = 3
MAX_RUN = 8
BANDS = {1: 0.8, 2: 0.6, 3: 0.4, 4: 0.2, 5: 0.0}
"""Points, and the lowest chance from a Cobble hand at which a card is worth no more."""

Run = tuple[str, ...]

_CARDS = tuple(FACES)
_NUMBERED = tuple(FACES.values())
_COST_OF_A_RUN = 40
_WORK_FOR_EXAMPLES = 250_000
_WORK_FOR_ODDS = 600_000
_TRIES = 600
_EXAMPLES = 6
_HANDS = 1000
_MIN_HANDS = 100


class Examples(NamedTuple):
    """``certain`` says that an empty list is proved empty, as far as ``MAX_RUN`` cards.

    ``stopped`` is a run that was cut off by its budget, or else one that ended in an error.
    """

    solving: list[Run]
    failing: list[Run]
    certain: bool
    stopped: Verdict | None
    work: int


class Odds(NamedTuple):
    """The chance that three cards off the Number pile hold a run that solves the card."""

    chance: float
    exact: bool

    @property
    def points(self) -> int:
        return points_for(self.chance)


def points_for(chance: float) -> int:
    return next(points for points, lowest in BANDS.items() if chance >= lowest)


class _Runner:
    def __init__(self, judge: DecisionTree, work: int) -> None:
        self.judge, self.left = judge, work

    def run(self, cards: tuple[int, ...]) -> Verdict:
        if self.left < 0:
            raise TooComplex("too_complex")
        verdict = self.judge.program.run([_NUMBERED[card] for card in cards])
        self.left -= _COST_OF_A_RUN + verdict.steps
        return verdict

    def cases(self, length: int) -> Iterator[tuple[tuple[int, ...], Verdict]]:
        """One run for each set of runs that the code cannot tell apart by what it reads."""
        waiting = [((0,) * length, 0)]
        while waiting:
            cards, settled = waiting.pop()
            verdict = self.run(cards)
            yield cards, verdict
            for depth, (at, is_colour) in enumerate(verdict.reads[settled:], settled + 1):
                step, count = (len(VALUES), len(COLOURS)) if is_colour else (1, len(VALUES))
                for other in range(cards[at] + step, cards[at] + step * count, step):
                    waiting.append(((*cards[:at], other, *cards[at + 1 :]), depth))


def examples(judge: DecisionTree, wanted: int = _EXAMPLES) -> Examples:
    """Some runs that solve a card and some that do not, the shortest first."""
    runner = _Runner(judge, _WORK_FOR_EXAMPLES)
    found: dict[bool, dict[Run, None]] = {True: {}, False: {}}
    stopped, certain = None, True

    def tried() -> Iterator[tuple[tuple[int, ...], Verdict]]:
        if judge.takes_one:
            yield from (((card,), runner.run((card,))) for card in range(len(_CARDS)))
            return
        rng = random.Random(0)
        for number in range(_TRIES):
            length = 1 + number % (HAND if number < _TRIES // 2 else MAX_RUN)
            cards = tuple(rng.choices(range(len(_CARDS)), k=length))
            yield cards, runner.run(cards)
        for length in range(1, MAX_RUN + 1) if not all(found.values()) else ():
            yield from runner.cases(length)

    try:
        for number, (cards, verdict) in enumerate(tried()):
            found[verdict.solved][tuple(_CARDS[card] for card in cards)] = None
            if verdict.error and (not stopped or verdict.ending == "budget"):
                stopped = verdict
            enough = 1 if number >= _TRIES else wanted
            if not judge.takes_one and min(map(len, found.values())) >= enough:
                break
    except TooComplex:
        certain = False
    most = len(_CARDS) if judge.takes_one else wanted
    solving, failing = (sorted([*found[solved]][:most], key=len) for solved in (True, False))
    return Examples(solving, failing, certain, stopped, _WORK_FOR_EXAMPLES - runner.left)


def odds(judge: DecisionTree, pile: Mapping[str, int]) -> Odds | None:
    """Exact where that is quick, and else from sampled hands. None if the code is too slow."""
    if sum(pile.values()) < HAND:
        return None
    try:
        return Odds(_exact(judge, pile), exact=True)
    except TooComplex:
        return _sampled(judge, pile)


def _exact(judge: DecisionTree, pile: Mapping[str, int]) -> float:
    runner = _Runner(judge, _WORK_FOR_ODDS)
    good = np.zeros((len(_CARDS) + 1,) * HAND, bool)
    for length in range(1, 2 if judge.takes_one else HAND + 1):
        good |= _solving(runner, length).reshape(good.shape[:length] + (1,) * (HAND - length))
    for order in permutations(range(HAND)):
        good = good | good.transpose(order)
    held = np.array([pile.get(card, 0) for card in (*_CARDS, ASTERISK)], float)
    first, second, third = np.ix_(*[range(len(held))] * HAND)
    ways = held[first] * (held[second] - (first == second))
    ways = ways * (held[third] - (first == third) - (second == third))
    return float(ways[good].sum() / ways.sum())


def _solving(runner: _Runner, length: int) -> NDArray[np.bool_]:
    """Whether each run solves the card. The last index of each axis is an Asterisk."""
    boxes = np.zeros((len(COLOURS), len(VALUES)) * length, bool)
    for cards, verdict in runner.cases(length):
        if verdict.solved:
            box: list[Any] = [slice(None)] * (2 * length)
            for at, is_colour in verdict.reads:
                colour, value = divmod(cards[at], len(VALUES))
                box[2 * at + (not is_colour)] = colour if is_colour else value
            boxes[tuple(box)] = True
    table = boxes.reshape((len(_CARDS),) * length)
    for axis in range(length):
        table = np.concatenate([table, table.any(axis, keepdims=True)], axis)
    return table


def _sampled(judge: DecisionTree, pile: Mapping[str, int]) -> Odds | None:
    rng, budget = random.Random(0), Budget(0.3)
    cards = [card for card, count in pile.items() for _ in range(count)]
    results = []
    try:
        for _ in range(_HANDS):
            hand = rng.sample(cards, HAND)
            runs = (run for size in range(HAND) for run in permutations(hand, size + 1))
            results.append(any(solves(judge, run, budget) for run in runs))
    except TooComplex:
        if len(results) < _MIN_HANDS:
            return None
    return Odds(sum(results) / len(results), exact=False)
