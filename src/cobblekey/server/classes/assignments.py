"""Showing a pupil their set work, and taking their answers. The kinds are in ``set_work``."""

from functools import partial
from typing import NotRequired

from typing_extensions import TypedDict

from cobblekey.core import validate
from cobblekey.learning.puzzles.posing import PosedPuzzleJson, PuzzleVerdictJson, verdict
from cobblekey.server.classes import attempts, roster
from cobblekey.server.classes.classroom import Classroom
from cobblekey.server.classes.events import TaskKind
from cobblekey.server.classes.set_work.base import Marked, Workers
from cobblekey.server.classes.set_work.puzzles import Puzzles
from cobblekey.server.classes.set_work.registry import AnyWork, NextItem
from cobblekey.server.classes.state import ClassState
from cobblekey.tables.errors import Conflict


class PupilTask(TypedDict):
    number: int
    kind: TaskKind
    count: int
    done: int
    next: NextItem | None
    right: NotRequired[int]
    """Given once every item is answered."""


def task_for(work: AnyWork | None, pupil: int) -> PupilTask | None:
    if work is None or not work.is_for(pupil):
        return None
    shown: PupilTask = {
        "number": work.number,
        "kind": work.kind,
        "count": work.count,
        "done": work.done(pupil),
        "next": work.next_item(pupil),
    }
    if shown["next"] is None:
        shown["right"] = work.right(pupil)
    return shown


def open_work(state: ClassState, pupil: int, number: int) -> AnyWork:
    """The work of this number, if the pupil may do it now."""
    roster.member(state, pupil)
    work = state.work.by_number.get(number)
    is_open = work is state.task or state.homework.is_set_for(number, pupil)
    if work is None or not is_open or not work.is_for(pupil):
        raise Conflict("task_over")
    return work


async def answer(
    workers: Workers, room: Classroom, pupil: int, number: int, item: int, given: str | None
) -> None:
    work = open_work(room.state, pupil, number)
    validate.number(item, "item", 0, work.count - 1)
    if not work.takes_answer(pupil, item):
        return
    # Marking can wait for a worker, so it is done before the class is locked.
    marked = await work.mark(workers, pupil, item, given)
    async with room.lock:
        await store_answer(room, pupil, number, item, marked)


async def store_answer(room: Classroom, pupil: int, number: int, item: int, marked: Marked) -> None:
    """Call it with the class's lock."""
    work = open_work(room.state, pupil, number)
    if not work.takes_answer(pupil, item):
        return
    evidence = attempts.Evidence(room.state, pupil, is_homework=work is not room.state.task)
    for at, reading in enumerate(marked.tries):
        evidence.add_try(reading, work.kind, f"{number}/{item}" + (f"/{at}" if at else ""))
    evidence.add_readings(marked.readings)
    result = [marked.result] if marked.result else []
    await room.record(*evidence.events, marked.answer, *result)


async def pose_puzzle(
    workers: Workers, room: Classroom, pupil: int, number: int, item: int
) -> PosedPuzzleJson:
    return await _open_puzzles(room, pupil, number).pose(workers, item)


async def answer_puzzle(
    workers: Workers, room: Classroom, pupil: int, number: int, item: int, given: str | None
) -> PuzzleVerdictJson:
    """The verdict shows the answers, so it is given only once a first answer is stored."""
    puzzle = await _open_puzzles(room, pupil, number).puzzle(workers, item)
    await answer(workers, room, pupil, number, item, given)
    return await workers.task_pool.run(partial(verdict, puzzle, given), "marking")


def _open_puzzles(room: Classroom, pupil: int, number: int) -> Puzzles:
    work = open_work(room.state, pupil, number)
    if not isinstance(work, Puzzles):
        raise Conflict("task_over")
    return work
