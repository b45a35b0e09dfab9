"""Putting a misreading right: a pupil's refutations, and practices until it is cleared."""

import secrets
import time
from collections.abc import Sequence
from functools import partial

from typing_extensions import TypedDict

from cobblekey.learning import check_up
from cobblekey.learning.check_up import Question, QuestionJson, Seen
from cobblekey.learning.check_up.model import Card
from cobblekey.learning.course.units import units
from cobblekey.server.classes import roster
from cobblekey.server.classes.classroom import Classroom
from cobblekey.server.classes.misreadings.events import (
    FindingJson,
    PracticeAnswered,
    PracticeSet,
    PupilFinding,
    WrongRun,
    wrong_run,
)
from cobblekey.server.classes.misreadings.records import Practice, Progress, Stage
from cobblekey.server.classes.misreadings.report import misreading_report, refutations
from cobblekey.server.classes.set_work.base import Workers
from cobblekey.server.classes.set_work.practice import SetPractice
from cobblekey.server.classes.state import ClassState
from cobblekey.service.tasks.check_up_json import ExampleJson, PosedRunsJson, posed_runs
from cobblekey.tables.errors import Conflict


class OwnMisreading(TypedDict):
    misreading: str
    stage: Stage
    due: bool
    """Whether it can be practised now."""


class OwnCheckUp(TypedDict):
    runs: int
    right: int
    guessing: bool
    misreadings: list[str]
    examples: list[ExampleJson]


class PracticeQuestion(PosedRunsJson):
    practice: int
    item: int
    count: int
    reminder: ExampleJson | None
    """The pupil's own example. It comes first, unless this is the practice that can clear it."""


class PracticeMarks(TypedDict):
    examples: list[ExampleJson]
    """One for each wrong answer."""
    passed: bool | None
    """None until the last question."""
    stage: Stage


def own_misreadings(state: ClassState, pupil: int) -> list[OwnMisreading]:
    now = time.time()
    return [
        {"misreading": name, "stage": progress.stage, "due": progress.is_due(now)}
        for name, progress in state.misreadings.pupils[pupil].progress.items()
    ]


async def latest_check_up(
    workers: Workers, room: Classroom, pupil: int, language: str
) -> OwnCheckUp:
    record = room.state.misreadings.pupils[pupil]
    if not record.check_ups:
        raise Conflict("no_check_up")
    result = record.check_ups[-1]
    shown = await refutations(workers, record.shown, language)
    return {
        "runs": result.runs,
        "right": result.right,
        "guessing": result.guessing,
        "misreadings": [finding["misreading"] for finding in result.findings],
        "examples": shown,
    }


async def next_question(
    workers: Workers, room: Classroom, pupil: int, misreading: str, language: str
) -> PracticeQuestion:
    """It goes on with an unfinished practice, or begins a fresh one."""
    if _unfinished(_due(room.state, pupil, misreading)) is None:
        check_ups = room.state.misreadings.pupils[pupil].check_ups
        unit = check_ups[-1].unit if check_ups else None
        job = partial(_new_questions, misreading, unit, _seen(room.state, pupil, misreading))
        questions = await workers.task_pool.run(job, "check-up")
        async with room.lock:
            if _unfinished(_due(room.state, pupil, misreading)) is None:
                await room.record(
                    {
                        "type": "practice",
                        "pupil": pupil,
                        "misreading": misreading,
                        "questions": questions,
                    }
                )
    progress = _due(room.state, pupil, misreading)
    practice = _unfinished(progress)
    if practice is None:
        raise Conflict("practice_over")
    item = len(practice.answers)
    question = practice.questions[item]
    own = progress.finding["examples"][:1] if item == 0 and progress.stage == "found" else []
    return {
        **posed_runs(question["kind"], question["code"], question["runs"]),
        "practice": practice.number,
        "item": item,
        "count": len(practice.questions),
        "reminder": next(iter(await refutations(workers, own, language)), None),
    }


async def answer(
    workers: Workers,
    room: Classroom,
    pupil: int,
    misreading: str,
    place: tuple[int, int],
    answers: list[bool],
    language: str,
) -> PracticeMarks:
    """``place`` is the practice and its item. Only the first answer to an item counts."""
    number, item = place
    _, practice = _current(room.state, pupil, misreading, number, item)
    given = [*practice.answers, answers][: item + 1]
    job = partial(_mark, misreading, practice.questions, given)
    wrong, passed = await workers.task_pool.run(job, "check-up")
    async with room.lock:
        progress, practice = _current(room.state, pupil, misreading, number, item)
        if len(practice.answers) == item:
            event: PracticeAnswered = {
                "type": "practice_answer",
                "pupil": pupil,
                "misreading": misreading,
                "answers": answers,
                "passed": passed,
            }
            await room.record(event)
    shown = await refutations(workers, wrong, language)
    return {"examples": shown, "passed": practice.passed, "stage": progress.stage}


async def make_practice(workers: Workers, room: Classroom, misreading: str) -> PracticeSet:
    """For the pupils who have the misreading. Another group's unfinished practice goes on."""
    items: list[PupilFinding] = [
        {"pupil": pupil["pupil"], "finding": _stored(finding)}
        for pupil in (await misreading_report(workers, room))["pupils"]
        for finding in pupil["findings"]
        if finding["misreading"] == misreading and finding["stage"] != "cleared"
    ]
    if not items:
        raise Conflict("nobody_misreads")
    if isinstance(room.state.task, SetPractice):
        left = room.state.task.unfinished()
        items += [one for one in left if one["finding"]["misreading"] != misreading]
    return {"type": "task", "kind": "practice", "items": items}


def _stored(finding: FindingJson) -> FindingJson:
    """Without what the report adds."""
    return {
        "misreading": finding["misreading"],
        "times": finding["times"],
        "chances": finding["chances"],
        "thin": finding["thin"],
        "concept": finding["concept"],
        "examples": finding["examples"],
    }


def _due(state: ClassState, pupil: int, misreading: str) -> Progress:
    roster.member(state, pupil)
    progress = state.misreadings.pupils[pupil].progress.get(misreading)
    if progress is None or not progress.is_due(time.time()):
        raise Conflict("practice_not_due")
    return progress


def _unfinished(progress: Progress) -> Practice | None:
    return progress.practice if progress.practice and progress.practice.passed is None else None


def _current(
    state: ClassState, pupil: int, misreading: str, number: int, item: int
) -> tuple[Progress, Practice]:
    roster.member(state, pupil)
    progress = state.misreadings.pupils[pupil].progress.get(misreading)
    practice = progress.practice if progress else None
    if progress is None or practice is None or practice.number != number:
        raise Conflict("practice_over")
    if not 0 <= item <= min(len(practice.answers), len(practice.questions) - 1):
        raise Conflict("practice_over")
    return progress, practice


def _seen(state: ClassState, pupil: int, misreading: str) -> Seen:
    """The runs of the pupil's recent evidence, and of their last practice."""
    record = state.misreadings.pupils[pupil]
    judged = [
        (state.cards[one.card]["kind"], state.cards[one.card]["code"], one.run)
        for one in record.evidence
    ]
    if last := record.progress[misreading].practice:
        judged += [(one["kind"], one["code"], run) for one in last.questions for run in one["runs"]]
    return frozenset((Card(kind, code), tuple(run)) for kind, code, run in judged)


def _new_questions(misreading: str, unit: str | None, seen: Seen) -> list[QuestionJson]:
    made = check_up.practice(
        misreading, secrets.randbits(64), unit=units().get(unit or ""), seen=seen
    )
    return [question.to_json() for question in made]


def _mark(
    misreading: str, questions: Sequence[QuestionJson], answers: Sequence[list[bool]]
) -> tuple[list[WrongRun], bool | None]:
    """The wrong runs of the last answer, and whether the practice is passed if that ends it."""
    judged = [
        Question.from_json(q).judge(given) for q, given in zip(questions, answers, strict=False)
    ]
    wrong = [
        wrong_run(one, misreading if check_up.tells(misreading, one) else check_up.explaining(one))
        for one in judged[-1]
        if not one.is_right
    ]
    if len(answers) < len(questions):
        return wrong, None
    return wrong, check_up.is_cleared(misreading, [one for some in judged for one in some])
