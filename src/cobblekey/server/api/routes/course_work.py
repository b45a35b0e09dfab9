"""Routes for the course work that a class keeps for each pupil."""

from fastapi import APIRouter
from pydantic import Field

from cobblekey.learning.course.puzzle_advice import MAX_EVIDENCE
from cobblekey.server.api.auth import AsPupil, AsTeacher
from cobblekey.server.api.dependencies import Language, ServicesDep
from cobblekey.server.api.schemas import Body
from cobblekey.server.classes.course import work
from cobblekey.server.classes.course.progress import (
    CourseReport,
    OwnCourse,
    course_report,
    own_course,
)
from cobblekey.server.classes.misreadings.records import Stage
from cobblekey.service.schemas import EarlierJudgement, ExerciseAnswerRequest
from cobblekey.service.tasks.exercise_tasks import DrawnMarkJson

router = APIRouter(prefix="/classes/{code}")


class UnitWork(Body):
    """Both are as the course's own routes last gave them."""

    attempt: dict[str, object]
    check_up: dict[str, object] | None = None


class MisreadingNews(Body):
    state: Stage
    evidence: list[EarlierJudgement] = Field(default_factory=list, max_length=MAX_EVIDENCE)


@router.get("/course")
async def read_course_report(room: AsTeacher) -> CourseReport:
    """Each pupil's stars and writing, by unit."""
    return course_report(room.state)


@router.get("/me/course")
async def read_own_course(access: AsPupil) -> OwnCourse:
    return own_course(access.room.state, access.pupil)


@router.post("/me/course/units/{unit}")
async def send_unit_work(
    access: AsPupil, unit: str, body: UnitWork, services: ServicesDep
) -> OwnCourse:
    """Store how far a go at a unit has got: its start, its stars, and its check-up."""
    room, pupil = access
    await work.take_go(services, room, pupil, unit, body.attempt, body.check_up)
    return own_course(room.state, pupil)


@router.post("/me/course/misreadings/{misreading}")
async def send_misreading(
    access: AsPupil, misreading: str, body: MisreadingNews, services: ServicesDep
) -> OwnCourse:
    """Store what a practice in the course, or a puzzle, has shown of a misreading."""
    room, pupil = access
    evidence = [each.judgement() for each in body.evidence]
    await work.note_misreading(services, room, pupil, misreading, body.state, evidence)
    return own_course(room.state, pupil)


@router.post("/me/course/exercises/{kind}/{unit}/{seed}")
async def check_own_exercise(
    access: AsPupil,
    kind: str,
    unit: str,
    seed: int,
    body: ExerciseAnswerRequest,
    services: ServicesDep,
    language: Language,
) -> DrawnMarkJson:
    """Mark code as the open route does, and record the first try and the solving."""
    room, pupil = access
    return await work.check_exercise(services, room, pupil, (kind, unit, seed), body.code, language)
