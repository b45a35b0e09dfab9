"""What a teacher does to the groups, and what they see of them."""

from collections import defaultdict
from collections.abc import Mapping

from typing_extensions import TypedDict

from cobblekey.learning.course.units import find_unit
from cobblekey.server.classes import decks
from cobblekey.server.classes.classroom import Classroom
from cobblekey.server.classes.grouping.records import GroupSettings, Seating
from cobblekey.server.classes.groups import PupilsGrouped
from cobblekey.server.classes.report import pupils_by_name
from cobblekey.server.classes.state import ClassState
from cobblekey.server.storage.store import Store
from cobblekey.tables.errors import NotFound, Refusal


class GroupedPupil(TypedDict):
    pupil: int
    name: str
    group: int | None


class ClassGroups(TypedDict):
    seating: Seating
    groups: list[GroupSettings]
    pupils: list[GroupedPupil]


def class_groups(state: ClassState) -> ClassGroups:
    return {
        "seating": state.grouping.seating,
        "groups": list(state.grouping.settings),
        "pupils": [
            {"pupil": pupil, "name": name, "group": state.groups.group_of.get(pupil)}
            for pupil, name in pupils_by_name(state)
        ],
    }


async def place_pupils(room: Classroom, wanted: Mapping[int, int | None]) -> ClassGroups:
    """``wanted`` has a group, or None, for each pupil who is to move."""
    async with room.lock:
        moving: dict[int | None, list[int]] = defaultdict(list)
        for pupil, group in wanted.items():
            if pupil not in room.state.pupils:
                raise NotFound("no_such_pupil")
            if room.state.groups.group_of.get(pupil) != group:
                moving[group].append(pupil)
        if moving:
            await room.record(
                *(PupilsGrouped(type="grouped", pupils=some, group=g) for g, some in moving.items())
            )
        return class_groups(room.state)


async def set_group(
    store: Store, room: Classroom, group: int, settings: GroupSettings
) -> ClassGroups:
    shift, unit, deck_id = settings["shift"], settings["unit"], settings["deck_id"]
    if sum(choice is not None for choice in (shift, unit, deck_id)) > 1:
        raise Refusal("group_one_deck")
    if unit is not None:
        find_unit(unit)
    if deck_id is not None:
        await decks.material(store, room, deck_id, "cards")
    async with room.lock:
        await room.record({"type": "group_set", "group": group, "settings": settings})
        return class_groups(room.state)


async def choose_seating(room: Classroom, seating: Seating) -> ClassGroups:
    async with room.lock:
        await room.record({"type": "seating", "seating": seating})
        return class_groups(room.state)
