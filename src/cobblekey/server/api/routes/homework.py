"""The teacher's routes for homework. Pupils do it through the routes of any set work."""

from datetime import date
from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import Field

from cobblekey.learning.course.units import find_unit
from cobblekey.server.api.auth import AsTeacher
from cobblekey.server.api.dependencies import ServicesDep
from cobblekey.server.api.schemas import Body
from cobblekey.server.classes.groups import MAX_GROUPS
from cobblekey.server.classes.homework import commands
from cobblekey.server.classes.homework.records import HomeworkKind
from cobblekey.server.classes.homework.views import ClassHomework, class_homework
from cobblekey.server.classes.roster import MAX_PUPILS
from cobblekey.service.schemas import Word
from cobblekey.tables.errors import Refusal

MAX_UTC_OFFSET = 14 * 60

router = APIRouter(prefix="/classes/{code}/homework")


class HomeworkTerms(Body):
    """It is due by the end of a day on which the teacher is ``utc_offset`` minutes ahead of UTC.

    With no ``group`` or ``pupils``, it is for the whole class.
    """

    due: Annotated[str, Field(pattern=r"^[0-9]{4}-[0-9]{2}-[0-9]{2}$")]
    utc_offset: Annotated[int, Field(ge=-MAX_UTC_OFFSET, le=MAX_UTC_OFFSET)]
    group: Annotated[int, Field(ge=0, lt=MAX_GROUPS)] | None = None
    pupils: Annotated[list[int], Field(max_length=MAX_PUPILS)] | None = None

    def wanted(self) -> commands.Wanted:
        try:
            day = date.fromisoformat(self.due)
        except ValueError:
            raise Refusal("homework_day") from None
        return commands.Wanted(day, self.utc_offset, self.group, self.pupils)


class NewHomework(HomeworkTerms):
    """``id`` is of the caller's choosing. ``count`` is for puzzles and writing."""

    id: Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,64}$")]
    kind: HomeworkKind
    unit: Word
    count: Annotated[int, Field(ge=1, le=30)] = 6
    level: Annotated[int, Field(ge=1, le=3)] = 1


@router.get("")
async def read_homework(room: AsTeacher, page: Annotated[int, Query(ge=0)] = 0) -> ClassHomework:
    """A page of assignments, each with where its pupils have got to."""
    return class_homework(room.state, page)


@router.post("")
async def set_homework(room: AsTeacher, body: NewHomework, services: ServicesDep) -> ClassHomework:
    unit, wanted = find_unit(body.unit), body.wanted()
    content = await commands.make_content(services, body.kind, unit, body.count, body.level)
    await commands.set_homework(room, body.id, unit, content, wanted)
    return class_homework(room.state, 0)


@router.post("/{id}")
async def change_homework(room: AsTeacher, id: str, body: HomeworkTerms) -> ClassHomework:
    """Change when it is due, or who it is for. Work that is done stays done."""
    await commands.change(room, id, body.wanted())
    return class_homework(room.state, 0)


@router.delete("/{id}")
async def withdraw_homework(room: AsTeacher, id: str) -> ClassHomework:
    await commands.withdraw(room, id)
    return class_homework(room.state, 0)
