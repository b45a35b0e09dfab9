"""Posing and marking the exercises that a teacher has set."""

from functools import partial

from cobblekey.learning import exercises
from cobblekey.learning.evidence import Reading, exercise_evidence
from cobblekey.server.classes import assignments
from cobblekey.server.classes.classroom import Classroom
from cobblekey.server.classes.set_work.base import Workers
from cobblekey.server.classes.set_work.writing import Writing
from cobblekey.service.tasks.exercise_tasks import DrawnMarkJson, mark_and_draw
from cobblekey.tables.errors import Conflict


class SetExerciseJson(exercises.ExerciseJson):
    is_done: bool
    """Whether the pupil has solved or skipped it."""


async def pose(
    workers: Workers, room: Classroom, pupil: int, number: int, item: int, language: str
) -> SetExerciseJson:
    """Its seed is withheld, or the first try could be rehearsed on the open routes.

    Its name is the pupil's own, so two who share a computer do not share a draft.
    """
    work = _open_writing(room, pupil, number)
    job = partial(exercises.pose, work.exercise_name(item), language)
    posed = await workers.task_pool.run(job, "exercise")
    return {
        **posed,
        "name": f"{room.code}/{number}/{item}/{pupil}",
        "seed": 0,
        "is_done": not work.takes_answer(pupil, item),
    }


async def check(
    workers: Workers, room: Classroom, pupil: int, number: int, item: int, code: str, language: str
) -> DrawnMarkJson:
    """Code that cannot be run is no try: a slip in typing says nothing of the idea."""
    name = _open_writing(room, pupil, number).exercise_name(item)
    job = partial(mark_with_evidence, name, code, language)
    mark, attempt = await workers.task_pool.run(job, "exercise mark")
    if mark["outcome"] in ("right", "wrong"):
        async with room.lock:
            work = _open_writing(room, pupil, number)
            if marked := work.checked(pupil, item, attempt):
                await assignments.store_answer(room, pupil, number, item, marked)
    return mark


def mark_with_evidence(name: str, code: str, language: str) -> tuple[DrawnMarkJson, Reading]:
    mark = mark_and_draw(name, code, language)
    return mark, exercise_evidence(exercises.exercise(name), mark)


def _open_writing(room: Classroom, pupil: int, number: int) -> Writing:
    work = assignments.open_work(room.state, pupil, number)
    if not isinstance(work, Writing):
        raise Conflict("task_over")
    return work
