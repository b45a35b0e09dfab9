"""A practice that keeps away from what the pupil has just been asked."""

from collections.abc import Iterable
from typing import NamedTuple

from cobblekey.cards.hands import Cards
from cobblekey.learning.check_up import Question, practice, tells
from cobblekey.learning.course.units import Unit

MAX_DRAWS = 6


class SeenRun(NamedTuple):
    code: str
    run: Cards


def runs_of(questions: Iterable[Question]) -> frozenset[SeenRun]:
    return frozenset(SeenRun(each.code, run) for each in questions for run in each.runs)


def fresh_practice(
    misreading: str, seed: int, unit: Unit | None, seen: frozenset[SeenRun]
) -> tuple[Question, ...]:
    """The freshest questions of several practices, since a remembered answer shows nothing.

    An early unit has few cards that show a misreading, so a card may return with other runs.
    Raises ``BadSetup`` for a bad name.
    """
    codes = {each.code for each in seen}

    def staleness(question: Question) -> tuple[int, int, bool]:
        judged = question.judge(question.truths)
        repeats = [each for each in judged if SeenRun(each.code, each.run) in seen]
        return (
            sum(tells(misreading, each) for each in repeats),
            len(repeats),
            question.code in codes,
        )

    chosen = list(practice(misreading, seed, unit=unit))
    for draw in range(1, MAX_DRAWS):
        if not any(question.code in codes for question in chosen):
            break
        for other in practice(misreading, seed * MAX_DRAWS + draw, unit=unit):
            # It may take the place only of its own card, if that is there, so that cards differ.
            rivals = [each for each in chosen if each.code == other.code] or chosen
            stalest = max(rivals, key=staleness)
            if staleness(other) < staleness(stalest):
                chosen[chosen.index(stalest)] = other
    return tuple(chosen)
