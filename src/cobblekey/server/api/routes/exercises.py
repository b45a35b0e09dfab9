"""Routes for the writing exercises. Nothing is stored: an exercise is made from its address."""

from functools import partial

from fastapi import APIRouter

from cobblekey.learning.exercises import ExerciseJson, exercise_name, pose
from cobblekey.server.api.dependencies import Language, ServicesDep
from cobblekey.server.api.schemas import ExerciseAnswerRequest
from cobblekey.server.workers.exercise_tasks import DrawnMarkJson, mark_and_draw

router = APIRouter(prefix="/exercises/{kind}/{unit}/{seed}")


@router.get("")
async def read_exercise(
    kind: str, unit: str, seed: int, services: ServicesDep, language: Language
) -> ExerciseJson:
    """An exercise of the kind `order`, `fix` or `write`, on a unit of the course."""
    job = partial(pose, exercise_name(kind, unit, seed), language)
    return await services.task_pool.run(job, "exercise")


@router.post("/mark")
async def mark_exercise(
    kind: str,
    unit: str,
    seed: int,
    body: ExerciseAnswerRequest,
    services: ServicesDep,
    language: Language,
) -> DrawnMarkJson:
    """Mark code by what it does. Code that cannot be read comes back with 200, as an outcome."""
    job = partial(mark_and_draw, exercise_name(kind, unit, seed), body.code, language)
    return await services.task_pool.run(job, "exercise mark")
