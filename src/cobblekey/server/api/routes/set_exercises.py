"""A pupil's routes for the writing exercises that their teacher has set."""

from fastapi import APIRouter

from cobblekey.server.api.auth import AsPupil
from cobblekey.server.api.dependencies import Language, ServicesDep
from cobblekey.server.classes import set_exercises
from cobblekey.service.schemas import ExerciseAnswerRequest
from cobblekey.service.tasks.exercise_tasks import DrawnMarkJson

router = APIRouter(prefix="/classes/{code}/work/{task}/exercises/{item}")


@router.get("")
async def read_set_exercise(
    access: AsPupil, task: int, item: int, services: ServicesDep, language: Language
) -> set_exercises.SetExerciseJson:
    """A set exercise, without its seed."""
    return await set_exercises.pose(services, access.room, access.pupil, task, item, language)


@router.post("")
async def check_set_exercise(
    access: AsPupil,
    task: int,
    item: int,
    body: ExerciseAnswerRequest,
    services: ServicesDep,
    language: Language,
) -> DrawnMarkJson:
    """Mark code, and record the first try and the solving. A null answer to `/answers` skips."""
    room, pupil = access
    return await set_exercises.check(services, room, pupil, task, item, body.code, language)
