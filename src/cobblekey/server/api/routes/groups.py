"""The teacher's routes for a class's groups."""

from typing import Annotated, Literal

from fastapi import APIRouter, Path
from pydantic import Field

from cobblekey.server.api.auth import AsTeacher
from cobblekey.server.api.dependencies import ServicesDep
from cobblekey.server.api.schemas import Body
from cobblekey.server.classes import teacher
from cobblekey.server.classes.dashboard import Dashboard
from cobblekey.server.classes.grouping import commands
from cobblekey.server.classes.grouping.commands import ClassGroups
from cobblekey.server.classes.grouping.records import GroupSettings, Seating
from cobblekey.server.classes.grouping.suggestion import Suggestion, suggest
from cobblekey.server.classes.groups import MAX_GROUPS
from cobblekey.server.classes.roster import MAX_PUPILS
from cobblekey.service.schemas import Word
from cobblekey.tables.events import HelpLevel
from cobblekey.tables.metadata import HINT_STEPS

router = APIRouter(prefix="/classes/{code}")


class GroupPlace(Body):
    pupil: int
    group: Annotated[int, Field(ge=0, lt=MAX_GROUPS)] | None


class GroupPlaces(Body):
    pupils: Annotated[list[GroupPlace], Field(max_length=MAX_PUPILS)]


class NewGroupSettings(Body):
    """What is left out follows the lesson."""

    shift: Literal[-1, 1] | None = None
    unit: Word | None = None
    deck_id: Word | None = None
    help: HelpLevel | None = None
    hint_steps: Annotated[int, Field(ge=0, le=HINT_STEPS)] | None = None


class NewSeating(Body):
    seating: Seating


class Swap(Body):
    """``tables`` has the codes of those that the two are leaving, so a repeat changes nothing."""

    pupils: Annotated[list[int], Field(min_length=2, max_length=2)]
    tables: Annotated[list[Word], Field(min_length=2, max_length=2)]


@router.get("/groups")
async def read_groups(room: AsTeacher) -> ClassGroups:
    return commands.class_groups(room.state)


@router.post("/groups")
async def place_pupils(room: AsTeacher, body: GroupPlaces) -> ClassGroups:
    """Move some pupils to a group, counted from 0, or with null out of theirs."""
    return await commands.place_pupils(room, {one.pupil: one.group for one in body.pupils})


@router.get("/groups/suggestion")
async def suggest_groups(room: AsTeacher, services: ServicesDep) -> Suggestion:
    """It changes nothing."""
    return await suggest(services, room)


@router.post("/groups/{group}/settings")
async def set_group(
    room: AsTeacher,
    group: Annotated[int, Path(ge=0, lt=MAX_GROUPS)],
    body: NewGroupSettings,
    services: ServicesDep,
) -> ClassGroups:
    """A group's cards and help, from the next round on."""
    settings = GroupSettings(
        shift=body.shift,
        unit=body.unit,
        deck_id=body.deck_id,
        help=body.help,
        hint_steps=body.hint_steps,
    )
    return await commands.set_group(services.store, room, group, settings)


@router.post("/seating")
async def choose_seating(room: AsTeacher, body: NewSeating) -> ClassGroups:
    return await commands.choose_seating(room, body.seating)


@router.post("/swap")
async def swap_pupils(room: AsTeacher, body: Swap) -> Dashboard:
    """Two pupils at different tables each take the other's seat, with its hand and score."""
    return await teacher.swap(room, list(zip(body.pupils, body.tables, strict=True)))
