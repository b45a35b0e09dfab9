"""What the teacher sees of a class as it works. It holds no hand and no secret."""

import time
from typing import Literal

from typing_extensions import TypedDict

from cobblekey.server.classes import attempts, rounds
from cobblekey.server.classes.claims import ListedClaim
from cobblekey.server.classes.classroom import Classroom
from cobblekey.server.classes.events import SeatResult, TaskKind
from cobblekey.server.classes.plans.views import PlanPlace, place
from cobblekey.server.classes.standings import PupilStanding, standings
from cobblekey.server.classes.state import ClassState, Round
from cobblekey.tables.snapshot import TableSnapshot

STUCK_SECONDS = 90
STUCK_REFUSALS = 3

StuckReason = Literal["refused", "slow"]


class DashboardPupil(TypedDict):
    pupil: int
    name: str
    present: bool
    claimable: bool
    claims: list[ListedClaim]
    """The devices that wait to be let in as this pupil."""
    has_slip: bool
    answered: int | None
    finished: bool | None
    """Both are None for a pupil who has no task."""


class DashboardSeat(TypedDict):
    pupil: int | None
    away: bool
    score: int
    to_move: bool
    stuck: StuckReason | None


class RunningTable(TypedDict):
    code: str
    over: Literal[False]
    seats: list[DashboardSeat]


class FinishedTable(TypedDict):
    code: str
    over: Literal[True]
    seats: list[SeatResult]


class DashboardRound(TypedDict):
    game: str
    number: int
    paused: bool
    seconds_left: float | None
    tables: list[RunningTable | FinishedTable]
    running: bool


class DashboardTask(TypedDict):
    kind: TaskKind
    count: int


class Dashboard(TypedDict):
    code: str
    name: str
    locked: bool
    lessons: int
    lesson_began: float | None
    """When the lesson that is on began, in Unix time. None between lessons."""
    plan: PlanPlace
    pupils: list[DashboardPupil]
    round: DashboardRound | None
    task: DashboardTask | None
    standings: list[PupilStanding]
    cards_waiting: int
    """How many cards have been handed in and not yet judged."""


async def dashboard(room: Classroom) -> Dashboard:
    state, task = room.state, room.state.task
    pupils: list[DashboardPupil] = [
        {
            "pupil": number,
            "name": pupil.name,
            "present": room.is_present(number),
            "claimable": pupil.claimable,
            "claims": room.claims.listed(number) if pupil.claimable else [],
            "has_slip": pupil.slip_hash is not None,
            "answered": task.done(number) if task and task.is_for(number) else None,
            "finished": task.is_finished(number) if task and task.is_for(number) else None,
        }
        for number, pupil in state.pupils.items()
    ]
    return {
        "code": room.code,
        "name": state.name,
        "locked": state.locked,
        "lessons": len(state.lessons),
        "lesson_began": state.lessons[-1] if state.lesson_is_on else None,
        "plan": place(state.plans),
        "pupils": pupils,
        "round": await _round(room, state.round) if state.round else None,
        "task": {"kind": task.kind, "count": task.count} if task else None,
        "standings": standings(state),
        "cards_waiting": len(state.handed.with_status("waiting")),
    }


async def _round(room: Classroom, current: Round) -> DashboardRound:
    running = {table.code: table.current for table in await rounds.tables_in_play(room)}
    tables: list[RunningTable | FinishedTable] = []
    for code in current.tables:
        if code in current.results:
            tables.append({"code": code, "over": True, "seats": current.results[code]})
        elif code in running:
            tables.append({"code": code, "over": False, "seats": _seats(room.state, running[code])})
    return {
        "game": current.plan["game"],
        "number": len(room.state.rounds_of(current.lesson)),
        "paused": current.paused,
        "seconds_left": current.seconds_left(time.time()),
        "tables": tables,
        "running": bool(running),
    }


def _seats(state: ClassState, snapshot: TableSnapshot) -> list[DashboardSeat]:
    stuck = _stuck_reason(state, snapshot)
    return [
        {
            "pupil": seat.pupil,
            "away": seat.pupil is not None and seat.bot is not None,
            "score": snapshot.state.scores[number],
            "to_move": number in snapshot.deciding,
            "stuck": stuck if number in snapshot.deciding and seat.is_person else None,
        }
        for number, seat in enumerate(snapshot.metadata.seats)
    ]


def _stuck_reason(state: ClassState, snapshot: TableSnapshot) -> StuckReason | None:
    turn = attempts.occasion(snapshot)
    pupils = (seat.pupil for seat in snapshot.metadata.seats if seat.pupil is not None)
    if sum(state.tallies.refusals(pupil, turn) for pupil in pupils) >= STUCK_REFUSALS:
        return "refused"
    if time.monotonic() - snapshot.waiting_since > STUCK_SECONDS:
        return "slow"
    return None
