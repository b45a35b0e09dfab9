"""The runs that a question on a card may use: some that solve it, and others close to them."""

import random
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from cobblekey.cards.hands import Cards
from cobblekey.cards.numbers import COLOURS, FACES, VALUES
from cobblekey.learning.check_up.model import MAX_RUN_LENGTH, RUNS, Card
from cobblekey.learning.check_up.readers import READERS, Reader, rough_outcome_of

SHORT_LENGTHS = (2, 3)
OTHER_LENGTHS = (1, *range(4, MAX_RUN_LENGTH + 1))
RUNS_A_SIDE = 20
MAX_TRIES = 400
MAX_RARE_TRIES = 6000
MAX_SEARCH_STEPS = 300_000
MAX_MISREAD_STEPS = 500_000
STEPS_PER_TRY = 10

_FACES = tuple(FACES)
_NOBODY = bytes(len(READERS))


class Example(NamedTuple):
    """A run and its ``Outcome``. Runs with equal ``seen`` differ only in what the code ignores."""

    run: Cards
    solves: bool
    misjudged: bytes
    rests_on_error: bool
    seen: tuple[object, ...]


class Sample(NamedTuple):
    """Each of ``groups`` has enough runs for a question, and some that solve and some that do not.

    A group's runs are of one length, unless length alone decides the card.
    """

    groups: tuple[tuple[Example, ...], ...]
    steps: int


@lru_cache(maxsize=1024)
def sample_of(card: Card) -> Sample:
    """It has no groups if almost nothing solves the card, or almost everything does."""
    search = _Search(card)
    groups = search.groups()
    steps = 0
    # A reader whose loop never ends is run once, or it would spend the whole budget.
    endless: frozenset[Reader] = frozenset()
    examples: list[list[Example]] = [[] for _ in groups]
    for found, runs in zip(examples, groups, strict=True):
        for run in runs:
            solves, seen = search.tried[run]
            if steps > MAX_MISREAD_STEPS:
                # Too slow to misread any further. The run still tells a reader from a guesser.
                found.append(Example(run, solves, _NOBODY, False, seen))
                continue
            outcome = rough_outcome_of(card, run, endless)
            endless |= outcome.endless
            steps += outcome.steps
            found.append(Example(run, solves, outcome.misjudged, outcome.rests_on_error, seen))
    return Sample(tuple(map(tuple, examples)), search.steps + steps)


class _Search:
    def __init__(self, card: Card) -> None:
        self._card = card
        self._rng = random.Random(card.code)
        self.tried: dict[Cards, tuple[bool, tuple[object, ...]]] = {}
        self.steps = 0

    def groups(self) -> list[list[Cards]]:
        if self._card.takes_one:
            faces = self._rng.sample(_FACES, len(_FACES))
            return self._usable([[(face,) for face in faces if self._try((face,))]])
        for lengths, tries in (
            (SHORT_LENGTHS, MAX_TRIES),
            (OTHER_LENGTHS, MAX_TRIES),
            (SHORT_LENGTHS, MAX_RARE_TRIES),
        ):
            if groups := self._usable([self._of_length(length, tries) for length in lengths]):
                return groups
        runs = sorted(self.tried, key=len)
        solving = [run for run in runs if self.tried[run][0]]
        others = [run for run in runs if not self.tried[run][0]]
        return self._usable([solving[:RUNS_A_SIDE] + others[:RUNS_A_SIDE]])

    def _usable(self, groups: Sequence[list[Cards]]) -> list[list[Cards]]:
        return [
            runs
            for runs in groups
            if len(runs) >= RUNS and len({self.tried[run][0] for run in runs}) == 2
        ]

    def _of_length(self, length: int, tries: int) -> list[Cards]:
        """Random runs, mixed with small changes to those on the rarer side of the boundary."""
        rng = self._rng
        sides: dict[bool, list[Cards]] = {True: [], False: []}
        if self._card.program.fails_unseen(length):
            tries = RUNS
        for _ in range(tries):
            rarer = min(sides.values(), key=len)
            if len(rarer) == RUNS_A_SIDE:
                break
            if rarer and rng.random() < 0.75:
                run = self._changed(rng.choice(rarer))
            else:
                run = tuple(rng.choices(_FACES, k=length))
            if not self._try(run):
                break
            side = sides[self.tried[run][0]]
            if len(side) < RUNS_A_SIDE and run not in side:
                side.append(run)
        runs = sides[True] + sides[False]
        return rng.sample(runs, len(runs))

    def _changed(self, run: Cards) -> Cards:
        """New colours or new values, so that the search also crosses what the code ignores."""
        rng = self._rng
        faces = [FACES[face] for face in run]
        colours = [face.colour for face in faces]
        values = [face.value for face in faces]
        match rng.randrange(4):
            case 0:
                colours = rng.choices(COLOURS, k=len(run))
            case 1:
                values = rng.choices(VALUES, k=len(run))
            case _:
                colours[rng.randrange(len(run))] = rng.choice(COLOURS)
                for at in rng.choices(range(len(run)), k=2):
                    values[at] = (values[at] + rng.choice((-1, 1))) % len(VALUES)
        return tuple(f"{colour[0]}{value}" for colour, value in zip(colours, values, strict=True))

    def _try(self, run: Cards) -> bool:
        """Put the run in ``tried``. Returns False, and does not, once the budget is spent."""
        if run not in self.tried:
            if self.steps > MAX_SEARCH_STEPS:
                return False
            verdict = self._card.verdict(run)
            self.steps += verdict.steps + STEPS_PER_TRY
            seen = tuple((at, FACES[run[at]][part]) for at, part in verdict.reads)
            self.tried[run] = verdict.solved, seen
        return True
