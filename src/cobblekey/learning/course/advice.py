"""What a unit's check-up and practice say of a child's reading. None of it changes their stars."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from cobblekey.core.errors import BadSetup
from cobblekey.learning.check_up import (
    CheckUp,
    Finding,
    Judgement,
    Question,
    Seen,
    diagnose,
    explaining,
    is_cleared,
    practice,
    tells,
)
from cobblekey.learning.course.units import Unit


class Mistake(NamedTuple):
    """A wrong judgement, and the misreading that best explains it, if any does."""

    judgement: Judgement
    misreading: str | None


class Advice(NamedTuple):
    """``mistakes`` begins with one for each of ``findings``, and goes on with the check-up's."""

    findings: list[Finding]
    mistakes: list[Mistake]


def advise(check_up: CheckUp, earlier: Sequence[Judgement]) -> Advice:
    """``earlier`` are the unit's answers and plays. They can add a finding, but not remove one."""
    own = check_up.judgements
    evidence = [*earlier, *own]
    found = {finding.misreading: finding for finding in check_up.diagnosis.findings}
    if not check_up.is_guessing:
        found |= {finding.misreading: finding for finding in diagnose(evidence).findings}
    mistakes: dict[Judgement, str | None] = {}
    for name, finding in found.items():
        unused = [example for example in finding.examples if example not in mistakes]
        # The clearest example is one that no other finding explains as well.
        if unused:
            mistakes[min(reversed(unused), key=lambda each: len(_telling(each, found)))] = name
    for judgement in own:
        if not judgement.is_right and judgement not in mistakes:
            named = _telling(judgement, found)
            mistakes[judgement] = named[0] if named else explaining(judgement, evidence)
    return Advice(list(found.values()), [Mistake(*pair) for pair in mistakes.items()])


class Practice(NamedTuple):
    """A few questions on one misreading. ``answered`` has the judgements of each so far."""

    misreading: str
    questions: tuple[Question, ...]
    answered: tuple[tuple[Judgement, ...], ...]

    @classmethod
    def replay(
        cls,
        misreading: str,
        unit: Unit,
        seed: int,
        answers: Sequence[Sequence[bool]],
        seen: Seen = frozenset(),
    ) -> "Practice":
        """Raises ``BadSetup``."""
        questions = _practice(misreading, seed, unit, seen)
        if len(answers) > len(questions):
            raise BadSetup("too_long", field="answers", limit=len(questions))
        return cls(misreading, questions, tuple(map(Question.judge, questions, answers)))

    @property
    def question(self) -> Question | None:
        return next(iter(self.questions[len(self.answered) :]), None)

    @property
    def is_passed(self) -> bool:
        return is_cleared(self.misreading, [each for one in self.answered for each in one])

    def last_mistakes(self) -> list[Mistake]:
        return [
            Mistake(each, self.misreading if tells(self.misreading, each) else explaining(each))
            for judgements in self.answered[-1:]
            for each in judgements
            if not each.is_right
        ]


@lru_cache(maxsize=256)
def _practice(misreading: str, seed: int, unit: Unit, seen: Seen) -> tuple[Question, ...]:
    """Cached, since each answer asks again."""
    return practice(misreading, seed, unit=unit, seen=seen)


def _telling(judgement: Judgement, misreadings: Iterable[str]) -> list[str]:
    return [name for name in misreadings if tells(name, judgement)]
