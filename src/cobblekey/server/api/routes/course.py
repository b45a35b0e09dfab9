"""Routes for a unit of the course. Nothing is stored: each request brings the whole attempt."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter
from pydantic import Field

from cobblekey.server.api.dependencies import Language, ServicesDep
from cobblekey.server.api.schemas import Body, Notation, Word
from cobblekey.server.workers import course_check_up, course_tasks
from cobblekey.server.workers.course_check_up import CourseCheckUpJson, CoursePracticeJson
from cobblekey.server.workers.course_tasks import (
    CourseUnitJson,
    HintStatusJson,
    MoveStatusJson,
    QuestionStatusJson,
)

MAX_SEED = 10**6
MAX_MISSED = 1000
MAX_ANSWERS = 12

Seed = Annotated[int, Field(ge=0, le=MAX_SEED)]
Answers = Annotated[list[bool], Field(max_length=MAX_ANSWERS)]

router = APIRouter(prefix="/course/{unit}")


class CourseStartRequest(Body):
    """``missed`` has the ids of cards that were missed before, the oldest first."""

    seed: Seed
    missed: list[Word] = Field(default_factory=list, max_length=MAX_MISSED)


class CourseAttemptRequest(Body):
    attempt: dict[str, object]


class CourseAnswerRequest(CourseAttemptRequest):
    solves: bool


class CourseMoveRequest(CourseAttemptRequest):
    move: Notation


class CourseHintRequest(CourseAttemptRequest):
    step: Annotated[int, Field(ge=1, le=3)]


class CourseCheckUpRequest(CourseAttemptRequest):
    """With no ``check_up`` it starts one. ``answers`` say whether each run solves the card."""

    check_up: dict[str, object] | None = None
    answers: Answers | None = None


class CoursePracticeRequest(Body):
    """``answers`` has those to each question so far. The runs of ``check_up`` are avoided."""

    misreading: Word
    seed: Seed
    answers: list[Answers] = Field(default_factory=list, max_length=MAX_ANSWERS)
    check_up: dict[str, object] | None = None


@router.get("")
def read_unit(unit: str) -> CourseUnitJson:
    """A unit's steps, and the game and rules of its match."""
    return course_tasks.describe_unit(unit)


@router.post("/start")
async def start_attempt(
    unit: str, body: CourseStartRequest, services: ServicesDep, language: Language
) -> QuestionStatusJson:
    """A new attempt, with its first question."""
    job = partial(course_tasks.start, unit, body.seed, body.missed, language)
    return await services.task_pool.run(job, "course start")


@router.post("/resume")
async def resume_attempt(
    unit: str, body: CourseAttemptRequest, services: ServicesDep, language: Language
) -> QuestionStatusJson:
    """Check a stored attempt, and say where it stands."""
    job = partial(course_tasks.resume, unit, body.attempt, language)
    return await services.task_pool.run(job, "course resume")


@router.post("/answer")
async def answer_question(
    unit: str, body: CourseAnswerRequest, services: ServicesDep, language: Language
) -> QuestionStatusJson:
    """Mark an answer to the next question, and give its trace."""
    job = partial(course_tasks.answer, unit, body.attempt, body.solves, language)
    return await services.task_pool.run(job, "course answer")


@router.post("/move")
async def make_move(
    unit: str, body: CourseMoveRequest, services: ServicesDep, language: Language
) -> MoveStatusJson:
    """Make and mark a move in the match. A refusal comes with 200, since it may be marked."""
    job = partial(course_tasks.play, unit, body.attempt, body.move, language)
    return await services.task_pool.run(job, "course move")


@router.post("/hint")
async def take_hint(
    unit: str, body: CourseHintRequest, services: ServicesDep, language: Language
) -> HintStatusJson:
    """One step of a hint. The turn is marked as a miss."""
    job = partial(course_tasks.hint, unit, body.attempt, body.step, language)
    return await services.task_pool.run(job, "course hint")


@router.post("/check-up")
async def take_check_up(
    unit: str, body: CourseCheckUpRequest, services: ServicesDep, language: Language
) -> CourseCheckUpJson:
    """Start, resume or answer the unit's check-up. Nothing is marked until it is over."""
    job = partial(
        course_check_up.check_up, unit, body.attempt, body.check_up, body.answers, language
    )
    return await services.task_pool.run(job, "course check-up")


@router.post("/practice")
async def practise_misreading(
    unit: str, body: CoursePracticeRequest, services: ServicesDep, language: Language
) -> CoursePracticeJson:
    """Mark the last answer of a practice on one misreading, and give its next question."""
    job = partial(
        course_check_up.practise,
        unit,
        body.misreading,
        body.seed,
        body.answers,
        body.check_up,
        language,
    )
    return await services.task_pool.run(job, "course practice")
