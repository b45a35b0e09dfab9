"""Keeping the answers independent of all that can be seen without reading the code.

A cue is something that shows on a run: a colour, a high total, a number that is in the code, being
the odd one out. Over a set of questions, each cue should be on runs that solve as often as on any.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations, product

from cobblekey.cards.hands import Cards
from cobblekey.cards.numbers import FACES, VALUES
from cobblekey.learning.check_up.model import Card
from cobblekey.learning.check_up.syntax import syntax_of

Cue = tuple[str, object]

HIGH_VALUE = 4
CODE_CUE_WEIGHT = 3
"""What is written in the code goes with the answer most strongly, so it is corrected hardest."""


class Balance:
    """For each cue, how far the questions so far lean towards yes or no.

    ``yes_weight`` is how many runs fail for each that solves, on average.
    """

    def __init__(self, yes_weight: int = 1) -> None:
        self._yes_weight = yes_weight
        self._lean: Counter[Cue] = Counter()

    def add(self, card: Card, runs: Sequence[Cards], truths: Sequence[bool]) -> None:
        self._lean.update(self._change(card, runs, truths))

    def cost(self, card: Card, runs: Sequence[Cards], truths: Sequence[bool]) -> float:
        """How much this question would add to the sum of the squared leans."""
        lean = self._lean.get
        change = self._change(card, runs, truths)
        total = sum(by * (2 * lean(cue, 0) + by) for cue, by in change.items())
        return total / self._yes_weight

    def _change(self, card: Card, runs: Sequence[Cards], truths: Sequence[bool]) -> dict[Cue, int]:
        change: dict[Cue, int] = {}
        signs = [self._yes_weight if solves else -1 for solves in truths]
        for run, sign in zip(runs, signs, strict=True):
            for cue, weight in _own_cues(card, run):
                change[cue] = change.get(cue, 0) + sign * weight
        for weight, ranks in _rank_cues(card, runs):
            for cue, sign in zip(ranks, signs, strict=True):
                change[cue] = change.get(cue, 0) + sign * weight
        return change


@lru_cache(maxsize=20_000)
def _own_cues(card: Card, run: Cards) -> tuple[tuple[Cue, int], ...]:
    return (
        *((cue, 1) for cue in _run_cues(run)),
        *((cue, CODE_CUE_WEIGHT) for cue in _code_cues(card, run)),
    )


def _run_cues(run: Cards) -> Iterator[Cue]:
    values = [FACES[face].value for face in run]
    colours = [FACES[face].colour for face in run]
    yield "length", len(run)
    yield "first colour", colours[0]
    yield "first value", values[0]
    yield "last value", values[-1]
    yield "first high", values[0] >= HIGH_VALUE
    yield "first even", values[0] % 2 == 0
    yield "high total", sum(values) > max(VALUES)
    yield "mean", sum(values) // (2 * len(run))
    if len(run) > 1:
        yield from (("has", colour) for colour in dict.fromkeys(colours))
        yield "last high", values[-1] >= HIGH_VALUE
        yield "rises", values[0] < values[-1]
        yield "one colour", len(set(colours)) == 1


def _code_cues(card: Card, run: Cards) -> Iterator[Cue]:
    syntax = syntax_of(card)
    faces = [FACES[face] for face in run]
    if syntax.colours:
        yield "a colour in the code", any(face.colour in syntax.colours for face in faces)
    if syntax.numbers:
        yield "a number in the code", any(face.value in syntax.numbers for face in faces)


def _rank_cues(card: Card, runs: Sequence[Cards]) -> Iterator[tuple[int, Sequence[Cue]]]:
    """For each measure, its weight and where each run stands among the others."""
    likeness: list[list[tuple[int, ...]]] = [[] for _ in runs]
    for one, other in combinations(range(len(runs)), 2):
        alike = _likeness(runs[one], runs[other])
        likeness[one].append(alike)
        likeness[other].append(alike)
    looks = [
        (*map(sum, zip(*alike, strict=True)), *_measures(run))
        for run, alike in zip(runs, likeness, strict=True)
    ]
    mentions = [_mentions(card, run) for run in runs]
    for kind, weight, scores in (("look", 1, looks), ("mention", CODE_CUE_WEIGHT, mentions)):
        for measure, column in enumerate(zip(*scores, strict=True)):
            if len(set(column)) > 1:
                yield weight, _ranks(kind, measure, column)


@lru_cache(maxsize=50_000)
def _ranks(kind: str, measure: int, scores: tuple[int, ...]) -> tuple[Cue, ...]:
    return tuple(
        (f"{kind} {measure}", sum((score > other) - (score < other) for other in scores))
        for score in scores
    )


@lru_cache(maxsize=20_000)
def _likeness(one: Cards, other: Cards) -> tuple[int, ...]:
    """Equal cards, colours and values anywhere; and place by place, equal parts and the gap."""
    ours, theirs = [FACES[face] for face in one], [FACES[face] for face in other]
    pairs = list(zip(ours, theirs, strict=False))
    return (
        len(set(one) & set(other)),
        sum(a.colour == b.colour for a, b in product(ours, theirs)),
        sum(a.value == b.value for a, b in product(ours, theirs)),
        sum((a.colour == b.colour) + (a.value == b.value) for a, b in pairs),
        sum(abs(a.value - b.value) for a, b in pairs),
    )


@lru_cache(maxsize=20_000)
def _measures(run: Cards) -> tuple[int, ...]:
    """Its total, how extreme that is, its ends, its spread and its number of colours."""
    values = [FACES[face].value for face in run]
    return (
        sum(values),
        abs(2 * sum(values) - max(VALUES) * len(run)),
        values[0],
        values[-1],
        max(values) - min(values),
        len({FACES[face].colour for face in run}),
    )


@lru_cache(maxsize=20_000)
def _mentions(card: Card, run: Cards) -> tuple[int, int]:
    """How many of its values are written in the code, and how many of its colours."""
    syntax = syntax_of(card)
    return (
        sum(FACES[face].value in syntax.numbers for face in run),
        sum(FACES[face].colour in syntax.colours for face in run),
    )
