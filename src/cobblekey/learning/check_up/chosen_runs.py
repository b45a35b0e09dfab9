"""The likelihood of runs that a pupil picked for themselves, as in a game.

A pupil plays only what they take to solve a card, so no play ever contradicts a misreading that
accepts too much. What counts against it is that the extra runs are played too seldom.
"""

import random
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from cobblekey.cards.hands import Cards
from cobblekey.cards.numbers import FACES
from cobblekey.learning.check_up.model import Card, Judgement
from cobblekey.learning.check_up.readers import ONLY, READERS, played_outcome_of

RUNS_SAMPLED = 64
MAX_STEPS = 100_000
MAX_LENGTH = 4
"""Longer runs are taken to be accepted as often as those of this length."""


class _Shares(NamedTuple):
    """Of random runs: the share that each reader accepts, and the share accepted wrongly."""

    accepted: tuple[float, ...]
    wrongly: tuple[float, ...]


def chosen_likelihoods(group: Sequence[Judgement], slip: float) -> list[float]:
    """For each of ``READERS``, as a ratio to the likelihood of picking runs at random."""
    likelihoods = [1.0] * len(READERS)
    for judgement in group:
        outcome = played_outcome_of(judgement.card, judgement.run)
        shares = _shares(judgement.card, min(len(judgement.run), MAX_LENGTH))
        slipped = slip * (1.0 if outcome.solves else _temptation(outcome.misjudged, shares))
        likelihoods = [
            likelihood * (slipped + (1 - slip) * (outcome.solves != is_misjudged) / accepted)
            for likelihood, is_misjudged, accepted in zip(
                likelihoods, outcome.misjudged, shares.accepted, strict=True
            )
        ]
    return likelihoods


def _temptation(misjudged: bytes, shares: _Shares) -> float:
    """Anybody's slips favour near misses, and those are the runs that a misreading accepts."""
    return max([1.0, *(0.5 / shares.wrongly[at] for at in ONLY.values() if misjudged[at])])


@lru_cache(maxsize=2048)
def _shares(card: Card, length: int) -> _Shares:
    faces = list(FACES)
    if length == 1:
        runs: list[Cards] = [(face,) for face in faces]
    else:
        rng = random.Random(length)
        runs = [tuple(rng.choices(faces, k=length)) for _ in range(RUNS_SAMPLED)]
    solving, failing = [bytes(len(READERS))], [bytes(len(READERS))]
    steps = 0
    for run in runs:
        outcome = played_outcome_of(card, run)
        (solving if outcome.solves else failing).append(outcome.misjudged)
        steps += outcome.steps
        if steps > MAX_STEPS:
            break
    # Each list starts with one made-up run, so that no share is nothing.
    total = len(solving) + len(failing)
    missed = map(sum, zip(*solving, strict=True))
    extra = list(map(sum, zip(*failing, strict=True)))
    return _Shares(
        tuple((len(solving) - out + more) / total for out, more in zip(missed, extra, strict=True)),
        tuple((more + 1) / total for more in extra),
    )
