"""What a child alone is sent of a check-up, a practice or a puzzle. Each runs in a worker."""

from collections.abc import Iterable, Sequence

from typing_extensions import TypedDict

from cobblekey.core.errors import BadSetup
from cobblekey.learning.check_up import (
    MAX_QUESTIONS,
    CheckUp,
    CheckUpJson,
    Judgement,
    Question,
    runs_of,
    start,
)
from cobblekey.learning.course.advice import Mistake, Practice, advise
from cobblekey.learning.course.attempt import Attempt
from cobblekey.learning.course.puzzle_advice import advise_on_puzzle
from cobblekey.learning.course.units import find_unit
from cobblekey.learning.puzzles import Puzzle
from cobblekey.service.tasks.check_up_json import ExampleJson, PosedRunsJson, example, posed_runs
from cobblekey.service.tasks.course_tasks import load_attempt


class CourseFindingJson(TypedDict):
    """The child followed the misreading ``times`` times in ``chances``."""

    misreading: str
    times: int
    chances: int


class CourseAdviceJson(TypedDict):
    """``right`` of ``count`` runs were judged rightly. Each finding has an example at the front."""

    right: int
    count: int
    is_guessing: bool
    findings: list[CourseFindingJson]
    examples: list[ExampleJson]


class CourseCheckUpJson(TypedDict):
    """``check_up`` is to be sent with the next request. ``advice`` comes when no question does."""

    check_up: CheckUpJson
    most_questions: int
    question: PosedRunsJson | None
    advice: CourseAdviceJson | None


class CoursePracticeJson(TypedDict):
    """``examples`` are the wrong runs of the last answer. ``count`` is that of the questions."""

    count: int
    examples: list[ExampleJson]
    question: PosedRunsJson | None
    passed: bool


class JudgementJson(TypedDict):
    """Whether the child took a run to solve some code. Browsers store it, so its keys are fixed."""

    kind: str
    code: str
    run: list[str]
    solves: bool
    is_chosen: bool


class PuzzleAdviceJson(TypedDict):
    """``found`` gives each misreading's unit. ``evidence`` is to be sent with the next answer."""

    example: ExampleJson | None
    found: dict[str, str]
    evidence: list[JudgementJson]


def check_up(
    unit: str, attempt: object, stored: object, answers: Sequence[bool] | None, language: str
) -> CourseCheckUpJson:
    loaded = load_attempt(unit, attempt)
    current = start(loaded.seed, unit=loaded.unit) if stored is None else CheckUp.from_json(stored)
    if current.unit != unit:
        raise BadSetup("course_other_check_up")
    if answers is not None:
        current = current.answer(answers)
    return {
        "check_up": current.to_json(),
        "most_questions": MAX_QUESTIONS,
        "question": _posed(current.pending),
        "advice": _advice(current, loaded, language) if current.is_over else None,
    }


def practise(
    unit: str,
    misreading: str,
    seed: int,
    answers: Sequence[Sequence[bool]],
    stored: object,
    language: str,
) -> CoursePracticeJson:
    """``stored`` is the check-up that came just before, or None."""
    asked = () if stored is None else CheckUp.from_json(stored).asked
    seen = runs_of(question for question, _ in asked)
    practice = Practice.replay(misreading, find_unit(unit), seed, answers, seen)
    return {
        "count": len(practice.questions),
        "examples": _examples(practice.last_mistakes(), language),
        "question": _posed(practice.question),
        "passed": practice.is_passed,
    }


def puzzle_advice(
    puzzle: Puzzle, answer: str, accepts: bool, earlier: Sequence[Judgement], language: str
) -> PuzzleAdviceJson:
    mistake, found, evidence = advise_on_puzzle(puzzle, answer, accepts, earlier)
    return {
        "example": _examples([mistake], language)[0] if mistake else None,
        "found": found,
        "evidence": [
            {"kind": kind, "code": code, "run": list(run), "solves": solves, "is_chosen": is_chosen}
            for kind, code, run, solves, is_chosen in evidence
        ],
    }


def _posed(question: Question | None) -> PosedRunsJson | None:
    return posed_runs(question.kind, question.code, question.runs) if question else None


def _advice(finished: CheckUp, attempt: Attempt, language: str) -> CourseAdviceJson:
    findings, mistakes = advise(finished, attempt.judgements)
    return {
        "right": sum(judgement.is_right for judgement in finished.judgements),
        "count": len(finished.judgements),
        "is_guessing": finished.is_guessing,
        "findings": [
            {"misreading": each.misreading, "times": each.times, "chances": each.chances}
            for each in findings
        ],
        "examples": _examples(mistakes, language),
    }


def _examples(mistakes: Iterable[Mistake], language: str) -> list[ExampleJson]:
    return [example(each.kind, each.code, each.run, name, language) for each, name in mistakes]
