"""Routes for the writing exercises. Nothing is stored: an exercise is made from its address."""

from functools import partial

from cobblekey.learning.exercises import ExerciseJson, exercise_name, pose
from cobblekey.service.host import Host
from cobblekey.service.routing import Router
from cobblekey.service.schemas import ExerciseAnswerRequest
from cobblekey.service.tasks.exercise_tasks import DrawnMarkJson, mark_and_draw

router = Router("/api/exercises/{kind}/{unit}/{seed}")


@router.get("")
async def read_exercise(host: Host, kind: str, unit: str, seed: int) -> ExerciseJson:
    """An exercise of the kind `order`, `fix` or `write`, on a unit of the course."""
    job = partial(pose, exercise_name(kind, unit, seed), host.language)
    return await host.executor.run(job, "exercise")


@router.post("/mark")
async def mark_exercise(
    host: Host, kind: str, unit: str, seed: int, body: ExerciseAnswerRequest
) -> DrawnMarkJson:
    """Mark code by what it does. Code that cannot be read comes back with 200, as an outcome."""
    job = partial(mark_and_draw, exercise_name(kind, unit, seed), body.code, host.language)
    return await host.executor.run(job, "exercise mark")
