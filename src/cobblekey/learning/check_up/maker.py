"""The question maker: of some cards, the one and its four runs that best tell readers apart."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from cobblekey.cards.hands import Cards
from cobblekey.learning.check_up.balance import Balance
from cobblekey.learning.check_up.model import RUNS, Card, Question
from cobblekey.learning.check_up.samples import Example, sample_of

Pattern = tuple[bool, ...]


OVERLAP = 0.6
"""The Bhattacharyya coefficient of two readers who differ on a run, and slip one time in ten."""
ALIKE_COST = 0.15
ERROR_COST = 0.2
REPEAT_COST = 0.5
MISS_COST = 3.0
JITTER = 0.1
DRAFTS_POLISHED = 3
ALTERNATIVES = 14


class Form(NamedTuple):
    """The answers that a question may have, and what a lean costs, as a share of the best gain."""

    patterns: tuple[Pattern, ...]
    balance_cost: float


_MIXED = tuple(each for each in product((True, False), repeat=RUNS) if len(set(each)) == 2)
YES_OR_NO = Form(_MIXED, 0.015)
ONE_OF_FOUR = Form(tuple(each for each in _MIXED if sum(each) == 1), 0.03)


class Rivals(NamedTuple):
    """Two of ``READERS``, by index, and what it is worth to tell them apart."""

    one: int
    other: int
    weight: float


class Candidate(NamedTuple):
    """A card, and the factor by which a question on it is preferred."""

    card: Card
    concept: str
    favour: float = 1.0


class _Draft(NamedTuple):
    candidate: Candidate
    group: Sequence[Example]
    examples: tuple[Example, ...]


class QuestionMaker:
    """Makes a set of questions, each balanced against those before it.

    Which places hold a solving run is drawn from the form's patterns before any card is looked at.
    """

    def __init__(self, rng: random.Random, form: Form = YES_OR_NO) -> None:
        self._rng = rng
        self._patterns, self._balance_cost = form
        solving = sum(map(sum, form.patterns))
        self._balance = Balance(yes_weight=(RUNS * len(form.patterns) - solving) // solving)
        self._asked: dict[Card, set[Cards]] = {}

    def remember(self, question: Question) -> None:
        self._balance.add(question.card, question.runs, question.truths)
        self.avoid(question.card, question.runs)

    def avoid(self, card: Card, runs: Iterable[Cards]) -> None:
        self._asked.setdefault(card, set()).update(runs)

    def make(
        self, candidates: Sequence[Candidate], rivals: Sequence[Rivals], target: int | None = None
    ) -> Question | None:
        """None if no candidate has the runs for any of the patterns.

        A run that the reader ``target`` gets wrong comes before balance.
        """
        gain = _Gain(rivals, target)
        for pattern in self._rng.sample(self._patterns, len(self._patterns)):
            if drafts := list(self._drafts(candidates, pattern, gain)):
                break
        else:
            return None
        best_scale = max(gain.of(draft.examples) * draft.candidate.favour for draft in drafts)
        gain.scale = 1 / best_scale if best_scale else 0.0
        drafts.sort(key=lambda draft: self._score(draft, gain) + JITTER * self._rng.random())
        polished = [self._polished(draft, gain) for draft in drafts[-DRAFTS_POLISHED:]]
        _, best = max(polished, key=lambda scored: scored[0])
        runs = tuple(example.run for example in best.examples)
        question = Question(*best.candidate.card, runs, best.candidate.concept)
        self.remember(question)
        return question

    def _drafts(
        self, candidates: Sequence[Candidate], pattern: Pattern, gain: "_Gain"
    ) -> Iterator[_Draft]:
        for candidate in candidates:
            groups = [group for group in sample_of(candidate.card).groups if _fits(group, pattern)]
            if groups:
                group = self._rng.choice(groups)
                shuffled = self._rng.sample(group, len(group))
                yield _Draft(candidate, shuffled, self._most_telling(shuffled, pattern, gain))

    def _most_telling(
        self, group: Sequence[Example], pattern: Pattern, gain: "_Gain"
    ) -> tuple[Example, ...]:
        """Chosen greedily, in a random order of places."""
        chosen: dict[int, Example] = {}
        for place in self._rng.sample(range(RUNS), RUNS):
            taken = list(chosen.values())
            seen = [example.seen for example in taken]
            free = [each for each in group if each.solves == pattern[place] and each not in taken]
            chosen[place] = max(
                free,
                key=lambda each: (each.seen not in seen, gain.of([*taken, each])),
            )
        return tuple(chosen[place] for place in range(RUNS))

    def _polished(self, draft: _Draft, gain: "_Gain") -> tuple[float, _Draft]:
        """One pass of local search, which gives up a little gain for balance."""
        best = self._score(draft, gain)
        for place in self._rng.sample(range(RUNS), RUNS):
            before, (old, *after) = draft.examples[:place], draft.examples[place:]
            free = [
                each
                for each in draft.group
                if each.solves == old.solves and each not in draft.examples
            ]
            for example in self._rng.sample(free, min(len(free), ALTERNATIVES)):
                changed = draft._replace(examples=(*before, example, *after))
                if (score := self._score(changed, gain)) > best:
                    best, draft = score, changed
        return best, draft

    def _score(self, draft: _Draft, gain: "_Gain") -> float:
        (card, _, favour), _, examples = draft
        runs = [example.run for example in examples]
        truths = [example.solves for example in examples]
        return (
            favour * gain.scale * gain.of(examples)
            - self._balance_cost * self._balance.cost(card, runs, truths)
            - MISS_COST * gain.misses_target(examples)
            - ALIKE_COST * (RUNS - len({example.seen for example in examples}))
            - ERROR_COST * sum(example.rests_on_error for example in examples)
            - REPEAT_COST * self._repeats(card, runs)
        )

    def _repeats(self, card: Card, runs: Sequence[Cards]) -> int:
        return 1 + len(self._asked[card].intersection(runs)) if card in self._asked else 0


class _Gain:
    """How much some runs lower the Bhattacharyya bound on mistaking a reader for a rival."""

    def __init__(self, rivals: Sequence[Rivals], target: int | None) -> None:
        self._rivals = rivals
        self._target = target
        self._splits: dict[bytes, list[int]] = {}
        self._gains: dict[tuple[bytes, ...], float] = {}
        self.scale = 1.0

    def of(self, examples: Iterable[Example]) -> float:
        key = tuple(sorted(example.misjudged for example in examples))
        if key not in self._gains:
            times = Counter(at for misjudged in key for at in self._split_by(misjudged))
            self._gains[key] = sum(
                self._rivals[at].weight * _LOWERED[count] for at, count in times.items()
            )
        return self._gains[key]

    def misses_target(self, examples: Iterable[Example]) -> bool:
        target = self._target
        return target is not None and not any(example.misjudged[target] for example in examples)

    def _split_by(self, misjudged: bytes) -> list[int]:
        if misjudged not in self._splits:
            self._splits[misjudged] = [
                at
                for at, (one, other, _) in enumerate(self._rivals)
                if misjudged[one] != misjudged[other]
            ]
        return self._splits[misjudged]


_LOWERED = [1 - OVERLAP**count for count in range(RUNS + 1)]


def _fits(group: Sequence[Example], pattern: Pattern) -> bool:
    solving = sum(example.solves for example in group)
    return solving >= sum(pattern) and len(group) - solving >= RUNS - sum(pattern)
