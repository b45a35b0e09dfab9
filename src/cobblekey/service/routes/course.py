"""Routes for a unit of the course. Nothing is stored: each request brings the whole attempt."""

from dataclasses import field
from functools import partial
from typing import Annotated

from annotated_types import Ge, Le, MaxLen

from cobblekey.service.host import Host
from cobblekey.service.routing import Router
from cobblekey.service.schemas import Notation, RequestBody, Word
from cobblekey.service.tasks import course_check_up, course_tasks
from cobblekey.service.tasks.course_check_up import CourseCheckUpJson, CoursePracticeJson
from cobblekey.service.tasks.course_tasks import (
    CourseUnitJson,
    HintStatusJson,
    MoveStatusJson,
    QuestionStatusJson,
)

MAX_SEED = 10**6
MAX_MISSED = 1000
MAX_ANSWERS = 12

Seed = Annotated[int, Ge(0), Le(MAX_SEED)]
Answers = Annotated[list[bool], MaxLen(MAX_ANSWERS)]

router = Router("/api/course/{unit}")


class CourseStartRequest(RequestBody):
    """``missed`` has the ids of cards that were missed before, the oldest first."""

    seed: Seed
    missed: Annotated[list[Word], MaxLen(MAX_MISSED)] = field(default_factory=list)


class CourseAttemptRequest(RequestBody):
    attempt: dict[str, object]


class CourseAnswerRequest(CourseAttemptRequest):
    solves: bool


class CourseMoveRequest(CourseAttemptRequest):
    move: Notation


class CourseHintRequest(CourseAttemptRequest):
    step: Annotated[int, Ge(1), Le(3)]


class CourseCheckUpRequest(CourseAttemptRequest):
    """With no ``check_up`` it starts one. ``answers`` say whether each run solves the card."""

    check_up: dict[str, object] | None = None
    answers: Answers | None = None


class CoursePracticeRequest(RequestBody):
    """``answers`` has those to each question so far. The runs of ``check_up`` are avoided."""

    misreading: Word
    seed: Seed
    answers: Annotated[list[Answers], MaxLen(MAX_ANSWERS)] = field(default_factory=list)
    check_up: dict[str, object] | None = None


@router.get("")
async def read_unit(host: Host, unit: str) -> CourseUnitJson:
    """A unit's steps, and the game and rules of its match."""
    return await host.executor.in_thread(partial(course_tasks.describe_unit, unit))


@router.post("/start")
async def start_attempt(host: Host, unit: str, body: CourseStartRequest) -> QuestionStatusJson:
    """A new attempt, with its first question."""
    job = partial(course_tasks.start, unit, body.seed, body.missed, host.language)
    return await host.executor.run(job, "course start")


@router.post("/resume")
async def resume_attempt(host: Host, unit: str, body: CourseAttemptRequest) -> QuestionStatusJson:
    """Check a stored attempt, and say where it stands."""
    job = partial(course_tasks.resume, unit, body.attempt, host.language)
    return await host.executor.run(job, "course resume")


@router.post("/answer")
async def answer_question(host: Host, unit: str, body: CourseAnswerRequest) -> QuestionStatusJson:
    """Mark an answer to the next question, and give its trace."""
    job = partial(course_tasks.answer, unit, body.attempt, body.solves, host.language)
    return await host.executor.run(job, "course answer")


@router.post("/move")
async def make_move(host: Host, unit: str, body: CourseMoveRequest) -> MoveStatusJson:
    """Make and mark a move in the match. A refusal comes with 200, since it may be marked."""
    job = partial(course_tasks.play, unit, body.attempt, body.move, host.language)
    return await host.executor.run(job, "course move")


@router.post("/hint")
async def take_hint(host: Host, unit: str, body: CourseHintRequest) -> HintStatusJson:
    """One step of a hint. The turn is marked as a miss."""
    job = partial(course_tasks.hint, unit, body.attempt, body.step, host.language)
    return await host.executor.run(job, "course hint")


@router.post("/check-up")
async def take_check_up(host: Host, unit: str, body: CourseCheckUpRequest) -> CourseCheckUpJson:
    """Start, resume or answer the unit's check-up. Nothing is marked until it is over."""
    job = partial(
        course_check_up.check_up, unit, body.attempt, body.check_up, body.answers, host.language
    )
    return await host.executor.run(job, "course check-up")


@router.post("/practice")
async def practise_misreading(
    host: Host, unit: str, body: CoursePracticeRequest
) -> CoursePracticeJson:
    """Mark the last answer of a practice on one misreading, and give its next question."""
    job = partial(
        course_check_up.practise,
        unit,
        body.misreading,
        body.seed,
        body.answers,
        body.check_up,
        host.language,
    )
    return await host.executor.run(job, "course practice")
