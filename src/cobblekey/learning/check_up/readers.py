"""The ways of reading that the estimate weighs, and which of them get a run wrong."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from cobblekey.cards.hands import Cards
from cobblekey.cards.language import BadCode, Program
from cobblekey.cards.numbers import FACES
from cobblekey.learning.check_up.model import Card, Judgement
from cobblekey.learning.check_up.syntax import syntax_of
from cobblekey.learning.misreadings import MISREADINGS, misread

Reader = tuple[str, ...]
"""The misreadings that a reader has: none, one or two."""

READERS: tuple[Reader, ...] = (
    (),
    *combinations(MISREADINGS, 1),
    *combinations(MISREADINGS, 2),
)
SOUND = 0
ONLY = {name: READERS.index((name,)) for name in MISREADINGS}
"""For each misreading, the index in ``READERS`` of the reader who has no other."""

MAX_STEPS_FOR_PAIRS = 20_000
# One rewrite after the other would undo the first.
_OPPOSITES = (("strict-includes-equal", "or-equal-left-out"), ("and-as-or", "or-as-and"))
# Applied second, these would also rewrite the helper functions that the first one added.
_REWRITTEN_FIRST = ("return-carries-on", "last-case-wins")


class Outcome(NamedTuple):
    """``misjudged`` has a 1 for each of ``READERS`` whose verdict is not ``solves``, else a 0.

    ``rests_on_error`` says that some misreading gets it wrong only by ending in an error.
    ``endless`` are the readers who ran out of budget.
    """

    solves: bool
    misjudged: bytes
    rests_on_error: bool
    endless: frozenset[Reader]
    steps: int


@lru_cache(maxsize=20_000)
def outcome_of(card: Card, run: Cards) -> Outcome:
    return _outcome(card, run, {**_under_one(card), **_under_two(card)})


@lru_cache(maxsize=20_000)
def played_outcome_of(card: Card, run: Cards) -> Outcome:
    """For a run that a pupil chose. A term's games have too many cards to compile every pair."""
    return _outcome(card, run, _under_one(card))


def judged_outcome(judgement: Judgement) -> Outcome:
    find = played_outcome_of if judgement.is_chosen else outcome_of
    return find(judgement.card, tuple(judgement.run))


def rough_outcome_of(card: Card, run: Cards, skipped: Collection[Reader]) -> Outcome:
    """Good enough to choose a question by, and far quicker, since no pair is compiled or run.

    The readers in ``skipped`` are taken to be right.
    """
    singles = _under_one(card)
    return _outcome(card, run, {each: singles[each] for each in singles if each not in skipped})


def _outcome(card: Card, run: Cards, programs: Mapping[Reader, Program]) -> Outcome:
    faces = [FACES[face] for face in run]
    truth = card.program.run(faces)
    steps = truth.steps
    rests_on_error = False
    endless = set()
    is_wrong: dict[Reader, bool] = {(): False}
    for reader, program in programs.items():
        if len(reader) > 1 and steps > MAX_STEPS_FOR_PAIRS:
            break
        verdict = program.run(faces)
        steps += verdict.steps
        is_wrong[reader] = verdict.solved != truth.solved
        rests_on_error |= len(reader) == 1 and is_wrong[reader] and verdict.error is not None
        if verdict.ending == "budget":
            endless.add(reader)
    misjudged = _for_every_reader(tuple(is_wrong.items()))
    return Outcome(truth.solved, misjudged, rests_on_error, frozenset(endless), steps)


@lru_cache(maxsize=4096)
def _for_every_reader(known: tuple[tuple[Reader, bool], ...]) -> bytes:
    """A pair that was not run is taken to be wrong wherever either of its two is."""
    is_wrong = dict(known)
    return bytes(
        is_wrong[reader] if reader in is_wrong else any(is_wrong.get((one,)) for one in reader)
        for reader in READERS
    )


@lru_cache(maxsize=1024)
def _under_one(card: Card) -> dict[Reader, Program]:
    """The card under each misreading that changes it."""
    readings = {name: misread(card.program, name) for name in syntax_of(card).misreadings}
    return {(name,): program for name, program in readings.items() if program}


@lru_cache(maxsize=1024)
def _under_two(card: Card) -> dict[Reader, Program]:
    singles = _under_one(card)
    programs: dict[Reader, Program] = {}
    for pair in combinations((name for (name,) in singles), 2):
        first, second = sorted(pair, key=lambda name: name not in _REWRITTEN_FIRST)
        # The first rewrite can take a long card past the limits of the language.
        with suppress(BadCode):
            if pair not in _OPPOSITES and (both := misread(singles[first,], second)):
                programs[pair] = both
    return programs
