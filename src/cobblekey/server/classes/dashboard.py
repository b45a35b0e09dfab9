"""What the teacher sees of a class as it works. It holds no hand and no secret."""

import time
from typing import Any

from cobblekey.server.classes import attempts, rounds
from cobblekey.server.classes.registry import Classroom
from cobblekey.server.classes.state import ClassState
from cobblekey.tables.table import Table

STUCK_SECONDS = 90
STUCK_REFUSALS = 3
RECENT_TRIES = 500


async def dashboard(room: Classroom) -> dict[str, Any]:
    register = room.state
    now, task = register.round, register.task
    pupils = [
        {
            "pupil": number,
            "name": pupil.name,
            "present": room.is_present(number),
            "claimable": pupil.claimable,
            "answered": len(task.answers.get(number, ())) if task else None,
        }
        for number, pupil in register.pupils.items()
    ]
    shown = None
    if now:
        live = {table.code: _table(register, table) for table in await rounds.in_play(room)}
        over = {code: {"code": code, "over": True, "seats": at} for code, at in now.results.items()}
        tables = [(live | over)[code] for code in now.tables if code in live | over]
        left = now.left if now.paused else now.ends_at and max(0, now.ends_at - time.time())
        number = sum(each.lesson == now.lesson for each in register.rounds)
        shown = {"game": now.order["game"], "number": number, "paused": now.paused}
        shown |= {"seconds_left": left, "tables": tables, "running": bool(live)}
    return {
        "code": room.code,
        "name": register.name,
        "locked": register.locked,
        "lessons": len(register.lessons),
        "pupils": pupils,
        "round": shown,
        "task": task and {"kind": task.kind, "count": len(task.items)},
        "standings": rounds.standings(register),
    }


def _table(register: ClassState, table: Table) -> dict[str, Any]:
    now = table.current
    waited, turn = time.monotonic() - now.since, attempts.occasion(table.code, now)
    wrong = (one for one in register.tries[-RECENT_TRIES:] if one.right is False)
    refusals = sum(one.occasion == turn for one in wrong)
    trouble = (
        "refused" if refusals >= STUCK_REFUSALS else "slow" if waited > STUCK_SECONDS else None
    )
    seats = [
        {
            "pupil": seat.pupil,
            "away": seat.pupil is not None and seat.bot is not None,
            "score": now.state.scores[number],
            "to_move": number in now.deciding,
            "stuck": trouble if number in now.deciding and seat.is_person else None,
        }
        for number, seat in enumerate(now.metadata.seats)
    ]
    return {"code": table.code, "over": False, "seats": seats}
