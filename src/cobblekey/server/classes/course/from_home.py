"""Taking in the progress file that a pupil brings from home. Nothing in it counts twice."""

import time
from collections.abc import Collection, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from typing_extensions import TypedDict

from cobblekey.learning.course.units import find_unit
from cobblekey.server.classes import roster
from cobblekey.server.classes.classroom import Classroom
from cobblekey.server.classes.course.marking import Step, steps_from_home
from cobblekey.server.classes.course.records import UnitBrought
from cobblekey.server.classes.course.work import store_step
from cobblekey.server.classes.misreadings.records import Progress
from cobblekey.server.classes.set_work.base import Workers
from cobblekey.tables.errors import Conflict


class Finish(NamedTuple):
    """When a go got to its end, in milliseconds by the device's clock, and its check-up."""

    at: int
    check_up: object


class HomeProgress(NamedTuple):
    """The parts of a progress file that a class takes. The lists hold cards' ids."""

    stars: Mapping[str, int]
    finished: Mapping[str, Finish]
    missed: Sequence[str]
    solved: Sequence[str]


class AddedUnit(TypedDict):
    unit: str
    finished: bool
    unread: bool
    """Whether its check-up could not be read, so that only its stars and its end count."""


class AddedUnits(TypedDict):
    """Only the units of which the file told something new."""

    added: list[AddedUnit]


async def take_progress(
    workers: Workers, room: Classroom, pupil: int, progress: HomeProgress
) -> AddedUnits:
    """Raises ``BadSetup`` for an unknown unit, and then stores nothing."""
    events = _events(pupil, progress)
    check_ups = {unit: finish.check_up for unit, finish in progress.finished.items()}
    steps = await workers.task_pool.run(partial(steps_from_home, events, check_ups), "course work")
    added: list[AddedUnit] = []
    async with room.lock:
        roster.member(room.state, pupil)
        course = room.state.course.pupils[pupil]
        if course.is_over_limit(time.time()):
            raise Conflict("too_much_today")
        misreadings = room.state.misreadings.pupils[pupil].progress
        for event, step in zip(events, steps, strict=True):
            if course.has(event):
                continue
            is_new_finish = course.is_new_finish(event)
            if not is_new_finish:
                await store_step(room, pupil, Step({**event, "finished_ms": None}))
            elif _is_outdated(step, event, misreadings):
                await store_step(room, pupil, Step(event))
            else:
                await store_step(room, pupil, step)
            unread = is_new_finish and step.result is None
            added.append({"unit": event["unit"], "finished": is_new_finish, "unread": unread})
    return {"added": added}


def _events(pupil: int, progress: HomeProgress) -> list[UnitBrought]:
    """One for each unit that has a result, in the order of the course."""
    events: list[UnitBrought] = []
    for unit in sorted(map(find_unit, progress.stars), key=lambda unit: unit.number):
        finish, cards = progress.finished.get(unit.id), {card.id for card in unit.cards}
        events.append(
            {
                "type": "unit_brought",
                "pupil": pupil,
                "unit": unit.id,
                "stars": progress.stars[unit.id],
                "finished_ms": finish.at if finish else None,
                "missed": _among(progress.missed, cards),
                "solved": _among(progress.solved, cards),
            }
        )
    return events


def _among(listed: Sequence[str], cards: Collection[str]) -> list[str]:
    return [card for card in dict.fromkeys(listed) if card in cards]


def _is_outdated(step: Step, event: UnitBrought, misreadings: Mapping[str, Progress]) -> bool:
    """Whether its check-up would bring back a misreading that has since been practised in class."""
    found = [finding["misreading"] for finding in step.result["findings"]] if step.result else []
    finished_at = (event["finished_ms"] or 0) / 1000
    return any(misreadings[name].passed_at > finished_at for name in found if name in misreadings)
