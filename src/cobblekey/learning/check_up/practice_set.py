"""A few fresh questions on one misreading, and the rule for when they clear it."""

import random
from collections.abc import Iterable, Iterator, Sequence

from cobblekey.cards.deck import Deck
from cobblekey.cards.hands import Cards
from cobblekey.core import validate
from cobblekey.learning.check_up.diagnosis import tells
from cobblekey.learning.check_up.maker import Candidate, QuestionMaker, Rivals
from cobblekey.learning.check_up.model import RUNS, Card, Judgement, Question
from cobblekey.learning.check_up.readers import ONLY, SOUND
from cobblekey.learning.check_up.scope import (
    UNIT_MISREADINGS,
    built_in_scope,
    deck_scope,
    shortlist,
    shows,
    unit_scope,
)
from cobblekey.learning.course.units import Unit

QUESTIONS = 3
MAX_TRIES = 12
MAX_OTHER_SLIPS = 1

Seen = frozenset[tuple[Card, Cards]]
"""Runs that a pupil has lately judged, each with its card."""


def runs_of(questions: Iterable[Question]) -> Seen:
    return frozenset((question.card, run) for question in questions for run in question.runs)


def practice(
    misreading: str,
    seed: int,
    *,
    unit: Unit | None = None,
    deck: Deck | None = None,
    seen: Seen = frozenset(),
) -> tuple[Question, ...]:
    """Each question has a run that the misreading gets wrong. Raises ``BadSetup`` for a bad name.

    The cards are the deck's, or those taught by the end of the unit. If those cannot show the
    misreading, they come from the first unit that can. A remembered answer shows nothing, so
    ``seen`` is avoided. Where a unit has few cards, one may return with other runs.
    """
    reader = ONLY[validate.choice(misreading, "misreading", ONLY)]
    rng = random.Random(f"{misreading}/{seed}")
    questions: list[Question] = []
    for candidates in _sources(misreading, seed, unit, deck):
        listed, _ = shortlist(candidates, [misreading], list({card for card, _ in seen}), rng)
        showing = [each for each in listed if shows(each.card, misreading)]
        for _ in range(MAX_TRIES if showing else 0):
            maker = QuestionMaker(rng)
            for card, run in seen:
                maker.avoid(card, [run])
            for earlier in questions:
                maker.remember(earlier)
            question = maker.make(showing, [Rivals(SOUND, reader, 1.0)], reader)
            if question and _has_telling_run(question, misreading):
                questions.append(question)
            if len(questions) == QUESTIONS:
                return tuple(questions)
    return tuple(questions)


def is_cleared(misreading: str, judgements: Sequence[Judgement]) -> bool:
    """Whether a whole practice has no answer that the misreading gives, and hardly another slip."""
    telling = [each for each in judgements if tells(misreading, each)]
    return (
        len(judgements) >= QUESTIONS * RUNS
        and len(telling) >= QUESTIONS
        and all(each.is_right for each in telling)
        and sum(not each.is_right for each in judgements) <= MAX_OTHER_SLIPS
    )


def _sources(
    misreading: str, seed: int, unit: Unit | None, deck: Deck | None
) -> Iterator[Sequence[Candidate]]:
    if deck:
        yield deck_scope(deck, None, seed).candidates
    if unit:
        yield unit_scope(unit.id).candidates
    for first_unit, misreadings in UNIT_MISREADINGS.items():
        if misreading in misreadings:
            yield unit_scope(first_unit).candidates
    yield built_in_scope(None).candidates


def _has_telling_run(question: Question, misreading: str) -> bool:
    return any(tells(misreading, each) for each in question.judge(question.truths))
