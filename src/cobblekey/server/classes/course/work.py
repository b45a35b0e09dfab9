"""Taking in a pupil's course work. Sending the same work again stores nothing."""

import time
from collections.abc import Sequence
from functools import partial

from cobblekey.core import validate
from cobblekey.learning import exercises
from cobblekey.learning.check_up import Judgement
from cobblekey.learning.misreadings import MISREADINGS
from cobblekey.server.classes import roster
from cobblekey.server.classes.attempts import Evidence
from cobblekey.server.classes.classroom import Classroom
from cobblekey.server.classes.course.marking import Step, finding_in, steps_of_go
from cobblekey.server.classes.course.records import ExerciseTried
from cobblekey.server.classes.misreadings.records import Stage
from cobblekey.server.classes.set_exercises import mark_with_evidence
from cobblekey.server.classes.set_work.base import Workers
from cobblekey.service.tasks.exercise_tasks import DrawnMarkJson

_STAGE_BEFORE: dict[Stage, Stage] = {"practised": "found", "cleared": "practised"}


async def take_go(
    workers: Workers, room: Classroom, pupil: int, unit: str, attempt: object, check_up: object
) -> None:
    job = partial(steps_of_go, pupil, unit, attempt, check_up)
    steps = await workers.task_pool.run(job, "course work")
    async with room.lock:
        for step in steps:
            await store_step(room, pupil, step)


async def check_exercise(
    workers: Workers,
    room: Classroom,
    pupil: int,
    place: tuple[str, str, int],
    code: str,
    language: str,
) -> DrawnMarkJson:
    """``place`` is the kind, unit and seed. Only the first program that runs is evidence."""
    kind, unit, seed = place
    job = partial(mark_with_evidence, exercises.exercise_name(*place), code, language)
    mark, attempt = await workers.task_pool.run(job, "exercise mark")
    if mark["outcome"] in ("right", "wrong"):
        event = ExerciseTried(
            type="unit_writing", pupil=pupil, unit=unit, seed=seed, kind=kind, right=attempt.right
        )
        async with room.lock:
            is_first = not room.state.course.pupils[pupil].has(
                {**event, "right": not attempt.right}
            )
            await store_step(room, pupil, Step(event, "writing", [attempt] if is_first else []))
    return mark


async def note_misreading(
    workers: Workers,
    room: Classroom,
    pupil: int,
    misreading: str,
    stage: Stage,
    evidence: Sequence[Judgement],
) -> None:
    """It moves on one stage at a time, and a new one needs ``evidence`` that shows it."""
    validate.choice(misreading, "misreading", MISREADINGS)
    job = partial(finding_in, misreading, evidence)
    finding = await workers.task_pool.run(job, "course work") if evidence else None
    async with room.lock:
        roster.member(room.state, pupil)
        known = room.state.misreadings.pupils[pupil].progress.get(misreading)
        if known and known.stage == stage:
            return
        if stage != "found" and (known is None or known.stage != _STAGE_BEFORE[stage]):
            return
        if finding := finding or (known.finding if known else None):
            await room.record(
                {"type": "misreading_stage", "pupil": pupil, "finding": finding, "stage": stage}
            )


async def store_step(room: Classroom, pupil: int, step: Step) -> None:
    """Call it with the class's lock."""
    roster.member(room.state, pupil)
    course = room.state.course.pupils[pupil]
    if course.has(step.event):
        return
    evidence = Evidence(room.state, pupil, is_homework=True)
    tries = () if course.is_over_limit(time.time()) else step.tries
    for at, reading in enumerate(tries):
        evidence.add_try(reading, step.source, f"course/{room.state.event_count}/{at}")
    await room.record(*evidence.events, *([step.result] if step.result else []), step.event)
