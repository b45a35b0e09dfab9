"""What a pupil's page polls for: the task or table that they should be at, and their own work."""

from typing_extensions import TypedDict

from cobblekey.server.classes import hand_in, roster, rounds
from cobblekey.server.classes.assignments import PupilTask, task_for
from cobblekey.server.classes.classroom import Classroom
from cobblekey.server.classes.course.progress import UnitProgress, unit_progress
from cobblekey.server.classes.homework.views import OwnHomework, own_homework
from cobblekey.server.classes.misreadings.practice import OwnMisreading, own_misreadings
from cobblekey.server.classes.recent_games import OwnGame


class PupilTable(TypedDict):
    code: str
    seat: int
    game: str
    over: bool
    paused: bool
    on_hold: bool
    """Whether it was paused in a lesson that has ended, so that the pupil need not wait at it."""


PupilStatus = TypedDict(
    "PupilStatus",
    {
        "class": str,
        "name": str,
        "table": PupilTable | None,
        "task": PupilTask | None,
        "misreadings": list[OwnMisreading],
        "cards": list[hand_in.CardSummary],
        "lesson_is_on": bool,
        "homework": list[OwnHomework],
        "units": list[UnitProgress],
        "games": list[OwnGame],
    },
)


async def check_in(room: Classroom, pupil: int) -> PupilStatus:
    """Polling is also what marks a pupil as present, and seats a latecomer."""
    async with room.lock:
        known = roster.member(room.state, pupil)
        was_away = not room.is_present(pupil)
        room.mark_present(pupil)
        if known.claimable and was_away:
            # They are back on their own device, so nobody else may pick their name.
            await room.record({"type": "readmit", "pupils": [pupil], "claimable": False})
        await rounds.reconcile_tables(room)
        table = await _table(room, pupil)
        task = task_for(room.state.task, pupil)
        return {
            "class": room.state.name,
            "name": known.name,
            "table": table,
            "task": task,
            "misreadings": own_misreadings(room.state, pupil),
            "cards": [hand_in.summary(card) for card in room.state.handed.of(pupil)],
            "lesson_is_on": room.state.lesson_is_on,
            "homework": own_homework(room.state, pupil),
            "units": unit_progress(room.state, pupil),
            "games": room.state.games.of(pupil),
        }


async def _table(room: Classroom, pupil: int) -> PupilTable | None:
    place, current = await rounds.place_of(room, pupil), room.state.round
    if place is None or current is None:
        return None
    over = place.code in current.results
    paused = current.paused and not over
    in_this_lesson = room.state.lesson_is_on and current.lesson == room.state.lesson
    return {
        "code": place.code,
        "seat": place.seat,
        "game": current.plan["game"],
        "over": over,
        "paused": paused,
        "on_hold": paused and not in_this_lesson,
    }
