"""Routes for misreadings in a class: the teacher's report, and a pupil's practice."""

from typing import Annotated

from fastapi import APIRouter
from pydantic import Field

from cobblekey.server.api.auth import AsPupil, AsTeacher
from cobblekey.server.api.dependencies import Language, ServicesDep
from cobblekey.server.api.schemas import Body
from cobblekey.server.classes import teacher
from cobblekey.server.classes.dashboard import Dashboard
from cobblekey.server.classes.misreadings import practice, report
from cobblekey.server.classes.misreadings.practice import (
    OwnCheckUp,
    PracticeMarks,
    PracticeQuestion,
)
from cobblekey.server.classes.misreadings.report import Examples, MisreadingReport
from cobblekey.service.schemas import MAX_STEPS, Word

router = APIRouter(prefix="/classes/{code}")


class NewPractice(Body):
    misreading: Word
    interrupt: bool = True


class PracticeAnswer(Body):
    practice: int
    item: int
    answers: Annotated[list[bool], Field(max_length=MAX_STEPS)]


@router.get("/misreadings")
async def read_misreadings(room: AsTeacher, services: ServicesDep) -> MisreadingReport:
    """Each pupil's misreadings as they stand, who is guessing, and the class by misreading."""
    return await report.misreading_report(services, room)


@router.get("/misreadings/{misreading}")
async def read_examples(
    room: AsTeacher,
    misreading: str,
    services: ServicesDep,
    language: Language,
    pupil: int | None = None,
) -> Examples:
    """The class's or one pupil's examples of a misreading, with their refutations."""
    return await report.examples(services, room, misreading, pupil, language)


@router.post("/practice")
async def set_practice(room: AsTeacher, body: NewPractice, services: ServicesDep) -> Dashboard:
    """Set a misreading's practice for the pupils who have it. Games in play are paused."""
    content = await practice.make_practice(services, room, body.misreading)
    return await teacher.set_task(room, content, body.interrupt)


@router.get("/me/check-up")
async def read_own_check_up(
    access: AsPupil, services: ServicesDep, language: Language
) -> OwnCheckUp:
    """The pupil's latest finished check-up, with refutations of its wrong answers."""
    return await practice.latest_check_up(services, access.room, access.pupil, language)


@router.post("/me/practice/{misreading}")
async def open_practice(
    access: AsPupil, misreading: str, services: ServicesDep, language: Language
) -> PracticeQuestion:
    """The next question on a misreading that is due."""
    return await practice.next_question(services, access.room, access.pupil, misreading, language)


@router.post("/me/practice/{misreading}/answers")
async def answer_practice(
    access: AsPupil,
    misreading: str,
    body: PracticeAnswer,
    services: ServicesDep,
    language: Language,
) -> PracticeMarks:
    room, pupil = access
    place = (body.practice, body.item)
    return await practice.answer(services, room, pupil, misreading, place, body.answers, language)
