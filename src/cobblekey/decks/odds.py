"""What solves an Action Card, how often a hand holds it, and the points that this earns.

Work is counted in steps and never in time, so the answers are the same on every machine.
"""

import random
from collections.abc import Iterator, Mapping
from itertools import permutations
from typing import NamedTuple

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
"""The lowest chance, from a Cobble hand, of each band of points. A rarer card is worth more."""

Run = tuple[str, ...]

_CARDS = tuple(FACES)
_NUMBERED = tuple(FACES.values())
_STEPS_PER_RUN = 40
_MAX_STEPS_FOR_EXAMPLES = 250_000
_MAX_STEPS_FOR_ODDS = 600_000
_RANDOM_RUNS = 600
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
    steps: int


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
    """Runs a card's code on runs of indexes into ``_CARDS``, until its steps are used up."""

    def __init__(self, tree: DecisionTree, steps: int) -> None:
        self.tree = tree
        self.steps_left = steps

    def run(self, cards: tuple[int, ...]) -> Verdict:
        if self.steps_left < 0:
            raise TooComplex("too_complex")
        verdict = self.tree.program.run([_NUMBERED[card] for card in cards])
        self.steps_left -= _STEPS_PER_RUN + verdict.steps
        return verdict

    def cases(self, length: int) -> Iterator[tuple[tuple[int, ...], Verdict]]:
        """One run for each set of runs that the code cannot tell apart by what it reads."""
        stack = [((0,) * length, 0)]
        while stack:
            cards, fixed_reads = stack.pop()
            verdict = self.run(cards)
            yield cards, verdict
            for depth, (at, is_colour) in enumerate(verdict.reads[fixed_reads:], fixed_reads + 1):
                # Branch on each other colour or value that this read could have seen.
                step = len(VALUES) if is_colour else 1
                count = len(COLOURS) if is_colour else len(VALUES)
                for other in range(cards[at] + step, cards[at] + step * count, step):
                    stack.append(((*cards[:at], other, *cards[at + 1 :]), depth))


def examples(tree: DecisionTree, wanted: int = _EXAMPLES) -> Examples:
    """Some runs that solve a card and some that do not, the shortest first."""
    runner = _Runner(tree, _MAX_STEPS_FOR_EXAMPLES)
    found: dict[bool, dict[Run, None]] = {True: {}, False: {}}
    stopped = None
    certain = True

    def trials() -> Iterator[tuple[tuple[int, ...], Verdict]]:
        if tree.takes_one:
            yield from (((card,), runner.run((card,))) for card in range(len(_CARDS)))
            return
        rng = random.Random(0)
        for number in range(_RANDOM_RUNS):
            length = 1 + number % (HAND if number < _RANDOM_RUNS // 2 else MAX_RUN)
            cards = tuple(rng.choices(range(len(_CARDS)), k=length))
            yield cards, runner.run(cards)
        if not all(found.values()):
            # Random runs gave only one verdict, so search exhaustively for the other.
            for length in range(1, MAX_RUN + 1):
                yield from runner.cases(length)

    try:
        for number, (cards, verdict) in enumerate(trials()):
            found[verdict.solved][tuple(_CARDS[card] for card in cards)] = None
            if verdict.error and (not stopped or verdict.ending == "budget"):
                stopped = verdict
            enough = 1 if number >= _RANDOM_RUNS else wanted
            if not tree.takes_one and min(map(len, found.values())) >= enough:
                break
    except TooComplex:
        certain = False
    limit = len(_CARDS) if tree.takes_one else wanted
    solving = sorted(list(found[True])[:limit], key=len)
    failing = sorted(list(found[False])[:limit], key=len)
    return Examples(solving, failing, certain, stopped, _MAX_STEPS_FOR_EXAMPLES - runner.steps_left)


def odds(tree: DecisionTree, pile: Mapping[str, int]) -> Odds | None:
    """Exact where that is quick, and else from sampled hands. None if the code is too slow."""
    if sum(pile.values()) < HAND:
        return None
    try:
        return Odds(_exact(tree, pile), exact=True)
    except TooComplex:
        return _sampled(tree, pile)


def _exact(tree: DecisionTree, pile: Mapping[str, int]) -> float:
    runner = _Runner(tree, _MAX_STEPS_FOR_ODDS)
    # One axis for each card of the hand. A shorter run is broadcast over the cards it leaves out.
    solvable = np.zeros((len(_CARDS) + 1,) * HAND, bool)
    longest = 1 if tree.takes_one else HAND
    for length in range(1, longest + 1):
        shape = solvable.shape[:length] + (1,) * (HAND - length)
        solvable |= _solving(runner, length).reshape(shape)
    for order in permutations(range(HAND)):
        solvable = solvable | solvable.transpose(order)
    held = np.array([pile.get(card, 0) for card in (*_CARDS, ASTERISK)], float)
    # The ways to draw each ordered hand, without replacement.
    first, second, third = np.ix_(*[range(len(held))] * HAND)
    ways = held[first] * (held[second] - (first == second))
    ways = ways * (held[third] - (first == third) - (second == third))
    return float(ways[solvable].sum() / ways.sum())


def _solving(runner: _Runner, length: int) -> NDArray[np.bool_]:
    """Whether each run solves the card. The last index of each axis is an Asterisk."""
    # Each card has a colour axis and a value axis. A case covers the whole of any axis not read.
    boxes = np.zeros((len(COLOURS), len(VALUES)) * length, bool)
    for cards, verdict in runner.cases(length):
        if verdict.solved:
            box: list[slice | int] = [slice(None)] * (2 * length)
            for at, is_colour in verdict.reads:
                colour, value = divmod(cards[at], len(VALUES))
                if is_colour:
                    box[2 * at] = colour
                else:
                    box[2 * at + 1] = value
            boxes[tuple(box)] = True
    table = boxes.reshape((len(_CARDS),) * length)
    for axis in range(length):
        table = np.concatenate([table, table.any(axis, keepdims=True)], axis)
    return table


def _sampled(tree: DecisionTree, pile: Mapping[str, int]) -> Odds | None:
    rng = random.Random(0)
    budget = Budget(0.3)
    cards = [card for card, count in pile.items() for _ in range(count)]
    results = []
    try:
        for _ in range(_HANDS):
            hand = rng.sample(cards, HAND)
            runs = (run for size in range(HAND) for run in permutations(hand, size + 1))
            results.append(any(solves(tree, run, budget) for run in runs))
    except TooComplex:
        if len(results) < _MIN_HANDS:
            return None
    return Odds(sum(results) / len(results), exact=False)
