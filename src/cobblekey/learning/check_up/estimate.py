"""The Bayesian estimate: how likely each reader is, and a guesser, given some judgements.

It uses only arithmetic that IEEE 754 rounds exactly, so that every machine asks the same questions.
"""

from collections import Counter
from collections.abc import Sequence
from math import prod
from typing import NamedTuple

from cobblekey.learning.check_up.chosen_runs import chosen_likelihoods
from cobblekey.learning.check_up.model import Card, Judgement
from cobblekey.learning.check_up.readers import READERS, SOUND, outcome_of
from cobblekey.learning.misreadings import MISREADINGS

PRIOR_BY_MISREADINGS = (0.36, 0.36, 0.18)
"""Of having none, one and two. The rest is the guessers'."""
SLIPS = ((0.03, 0.25), (0.1, 0.65), (0.2, 0.1))
"""How often a reader judges against their own reading, each with its prior."""
GUESSERS = ((0.5, 0.07), (0.9, 0.015), (0.1, 0.015))
"""How often a guesser says yes, each with its prior."""
LAPSE = 0.02
"""The chance that a reader is lost on one card and guesses at it, so one card never settles it."""
TRUSTING_PRIOR = 0.05
TRUSTING_YES = 0.9
"""A trusting player reads their own plays soundly, and accepts this share of the others' unread."""

_SIZES = Counter(map(len, READERS))
_PRIOR = [PRIOR_BY_MISREADINGS[len(reader)] / _SIZES[len(reader)] for reader in READERS]


class Estimate(NamedTuple):
    """``readers`` follows ``READERS``, and with ``guessing`` it adds up to 1."""

    readers: tuple[float, ...]
    guessing: float

    def misreadings(self) -> dict[str, float]:
        """The chance that the pupil has each misreading, alone or with another."""
        chances = dict.fromkeys(MISREADINGS, 0.0)
        for reader, chance in zip(READERS, self.readers, strict=True):
            for name in reader:
                chances[name] += chance
        return chances


def estimate(judgements: Sequence[Judgement]) -> Estimate:
    """No two of the judgements may be of one run on one card."""
    by_card: dict[tuple[Card, bool], list[Judgement]] = {}
    for judgement in judgements:
        by_card.setdefault((judgement.card, judgement.is_chosen), []).append(judgement)
    readers = [[prior * share for prior in _PRIOR] for _, share in SLIPS]
    guessers = [prior for _, prior in GUESSERS]
    has_plays = any(judgement.is_chosen for judgement in judgements)
    trusting = [TRUSTING_PRIOR * share * has_plays for _, share in SLIPS]

    # Each likelihood is a ratio to that of pure chance, which keeps the products in range.
    for (_, is_chosen), group in by_card.items():
        for level, (slip, _) in enumerate(SLIPS):
            likelihoods = (chosen_likelihoods if is_chosen else _asked_likelihoods)(group, slip)
            likelihoods = [(1 - LAPSE) * likelihood + LAPSE for likelihood in likelihoods]
            readers[level] = [a * b for a, b in zip(readers[level], likelihoods, strict=True)]
            trusting[level] *= likelihoods[SOUND] if is_chosen else _guessed(group, TRUSTING_YES)
        if not is_chosen:
            guessers = [
                weight * _guessed(group, yes)
                for weight, (yes, _) in zip(guessers, GUESSERS, strict=True)
            ]
        largest = max(*map(max, readers), *guessers, *trusting)
        readers = [[weight / largest for weight in level] for level in readers]
        guessers = [weight / largest for weight in guessers]
        trusting = [weight / largest for weight in trusting]

    weights = [sum(levels) for levels in zip(*readers, strict=True)]
    weights[SOUND] += sum(trusting)
    total = sum(weights) + sum(guessers)
    return Estimate(tuple(weight / total for weight in weights), sum(guessers) / total)


def _asked_likelihoods(group: Sequence[Judgement], slip: float) -> list[float]:
    likelihoods = [1.0] * len(READERS)
    for judgement in group:
        outcome = outcome_of(judgement.card, judgement.run)
        fits, slipped = 2 * (1 - slip), 2 * slip
        factors = (fits, slipped) if judgement.solves == outcome.solves else (slipped, fits)
        likelihoods = [
            likelihood * factors[is_misjudged]
            for likelihood, is_misjudged in zip(likelihoods, outcome.misjudged, strict=True)
        ]
    return likelihoods


def _guessed(group: Sequence[Judgement], yes: float) -> float:
    return prod(2 * (yes if judgement.solves else 1 - yes) for judgement in group)
