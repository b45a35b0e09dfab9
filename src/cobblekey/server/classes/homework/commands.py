"""Setting, changing and withdrawing homework."""

import time
from collections.abc import Sequence
from datetime import date, datetime, timedelta, timezone
from typing import NamedTuple

from cobblekey.learning.course.units import Unit
from cobblekey.server.classes.classroom import Classroom
from cobblekey.server.classes.homework.records import (
    Assignment,
    HomeworkContent,
    HomeworkKind,
    Terms,
)
from cobblekey.server.classes.set_work.base import Workers
from cobblekey.server.classes.set_work.check_up import make_check_up
from cobblekey.server.classes.set_work.puzzles import own_card_puzzles
from cobblekey.server.classes.set_work.writing import make_writing
from cobblekey.server.classes.state import ClassState
from cobblekey.tables.errors import Conflict, NotFound, Refusal

MAX_CURRENT = 200
MAX_DAYS_AHEAD = 366


class Wanted(NamedTuple):
    """``utc_offset`` is the teacher's at the end of the day that it is ``due``, in minutes."""

    due: date
    utc_offset: int
    group: int | None
    pupils: Sequence[int] | None


async def make_content(
    workers: Workers, kind: HomeworkKind, unit: Unit, count: int, level: int
) -> HomeworkContent | None:
    match kind:
        case "unit":
            return None
        case "puzzles":
            return own_card_puzzles((), count, level, unit)
        case "writing":
            return make_writing([unit], count)
        case "check-up":
            return await make_check_up(workers, (), None, unit)


async def set_homework(
    room: Classroom, id: str, unit: Unit, content: HomeworkContent | None, wanted: Wanted
) -> None:
    """An id that is in use sets nothing more, so that a request can be repeated."""
    async with room.lock:
        if id in room.state.homework.by_id:
            return
        if len(room.state.homework.current(time.time())) >= MAX_CURRENT:
            raise Conflict("homework_full", limit=MAX_CURRENT)
        terms = terms_for(room.state, wanted, None)
        await room.record(
            {"type": "homework", "id": id, "unit": unit.id, "content": content, "terms": terms}
        )


async def change(room: Classroom, id: str, wanted: Wanted) -> None:
    async with room.lock:
        terms = terms_for(room.state, wanted, _known(room.state, id).terms)
        await room.record({"type": "homework_changed", "id": id, "terms": terms})


async def withdraw(room: Classroom, id: str) -> None:
    """What pupils have answered stays in the report."""
    async with room.lock:
        await room.record({"type": "homework_withdrawn", "id": _known(room.state, id).id})


def _known(state: ClassState, id: str) -> Assignment:
    if id not in state.homework.by_id:
        raise NotFound("no_such_homework")
    return state.homework.by_id[id]


def terms_for(state: ClassState, wanted: Wanted, before: Terms | None) -> Terms:
    """What a change leaves as it was stays so, even a day that is past or a group's members."""
    due, group = wanted.due.isoformat(), wanted.group
    if group is not None and wanted.pupils is not None:
        raise Refusal("homework_group_or_pupils")
    keeps_group = before is not None and group is not None and before["group"] == group
    return {
        "due": due,
        "deadline": before["deadline"] if before and before["due"] == due else _deadline(wanted),
        "group": group,
        "pupils": before["pupils"] if before and keeps_group else _pupils(state, wanted),
    }


def _deadline(wanted: Wanted) -> float:
    zone = timezone(timedelta(minutes=wanted.utc_offset))
    days_ahead = (wanted.due - datetime.now(zone).date()).days
    if not 0 <= days_ahead <= MAX_DAYS_AHEAD:
        raise Refusal("homework_day")
    return datetime.combine(wanted.due + timedelta(days=1), datetime.min.time(), zone).timestamp()


def _pupils(state: ClassState, wanted: Wanted) -> list[int] | None:
    chosen = wanted.pupils if wanted.group is None else state.groups.members(wanted.group)
    if chosen is None:
        return None
    if not chosen:
        raise Refusal("homework_for_nobody")
    if not state.pupils.keys() >= set(chosen):
        raise NotFound("no_such_pupil")
    return sorted(set(chosen))
