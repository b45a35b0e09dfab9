"""A class's tables: seating pupils, and keeping each table as the register says it should be.

Every function here is called with the classroom's lock held.
"""

import math
import random
from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import Any

from fastapi.concurrency import run_in_threadpool

from cobblekey.core import start
from cobblekey.core.state import State
from cobblekey.games import GAMES
from cobblekey.server.classes.registry import Classroom
from cobblekey.server.classes.state import ClassState, Round
from cobblekey.tables import seats
from cobblekey.tables.commands import PendingChange, outcome
from cobblekey.tables.errors import Conflict
from cobblekey.tables.metadata import Seat, TableSettings
from cobblekey.tables.snapshot import TableSnapshot
from cobblekey.tables.table import Table

ANSWER_SECONDS = 30


def deal(order: dict[str, Any]) -> State:
    return start.deal(GAMES[order["game"]], order["players"], None, order["options"])


async def begin(room: Classroom, order: dict[str, Any], by_standings: bool) -> None:
    """End any games in play, and seat everyone who is here."""
    here = [pupil for pupil in room.state.pupils if room.is_present(pupil)]
    if not here:
        raise Conflict("class_empty")
    await run_in_threadpool(deal, order)
    await room.record(("end", {}))
    await reconcile_tables(room)
    await room.record(("round", order))
    random.shuffle(here)
    if by_standings:
        ranks = {row["pupil"]: (-row["wins"], -row["points"]) for row in standings(room.state)}
        here.sort(key=lambda pupil: ranks.get(pupil, (0, 0)))
    count = math.ceil(len(here) / order["players"])
    for number in range(count):
        await _open_table(
            room, here[number * len(here) // count : (number + 1) * len(here) // count]
        )
    await reconcile_tables(room)


async def place_of(room: Classroom, pupil: int) -> tuple[str, int] | None:
    """A pupil's table and seat. A latecomer takes over from a bot, or else gets a new table."""
    now = room.state.round
    if now is None:
        return None
    for code, result in now.results.items():
        for number, seat in enumerate(result):
            if seat["pupil"] == pupil:
                return (code, number) if now.lesson == len(room.state.lessons) - 1 else None
    tables = await in_play(room)
    for table in tables:
        for number, taken in enumerate(table.current.metadata.seats):
            if taken.pupil == pupil:
                return table.code, number
    if now.ended or now.paused or not tables:
        return None
    return await _seat_late(room, pupil, tables)


async def _seat_late(room: Classroom, pupil: int, tables: Sequence[Table]) -> tuple[str, int]:
    for table in sorted(tables, key=lambda table: len(table.current.metadata.people)):
        for number, seat in enumerate(table.current.metadata.seats):
            if seat.pupil is None and not table.current.state.is_over:
                late = _seat_for(room.state, pupil)
                await table.change(partial(seats.reseat, number=number, seat=late, why="arrived"))
                return table.code, number
    code = await _open_table(room, [pupil])
    await reconcile_tables(room)
    return code, 0


async def in_play(room: Classroom) -> list[Table]:
    codes = room.state.round.unfinished if room.state.round else []
    return [table for code in codes if (table := await room.lobby.find(code))]


async def reconcile_tables(room: Classroom) -> None:
    """It can be run again at any time, so a crash half-way through is mended by the next call."""
    now = room.state.round
    for table in await in_play(room) if now else ():
        while _next_change(room.state, now, table.current):
            await table.change(partial(_next_change, room.state, now))
        state = table.current.state
        if state.is_over:
            result = [
                {"pupil": seat.pupil, "score": state.scores[at], "won": at in state.winners}
                for at, seat in enumerate(table.current.metadata.seats)
            ]
            await room.record(("result", {"code": table.code, "seats": result}))


def _next_change(
    register: ClassState, round: Round | None, now: TableSnapshot
) -> PendingChange | None:
    metadata = now.metadata
    if round is None or now.state.is_over:
        return None
    if round.ended:
        stopped = now.state.stop()
        return PendingChange("stop", outcome(stopped), stopped)
    wanted = {"host_hash": register.key_hash, "paused": round.paused, "ends_at": round.ends_at}
    if any(getattr(metadata, name) != value for name, value in wanted.items()):
        return PendingChange("orders", wanted, now.state)
    for number, seat in enumerate(metadata.seats):
        if seat.pupil is None:
            continue
        if (pupil := register.pupils.get(seat.pupil)) is None:
            return seats.vacate(now, number, "removed")
        if (seat.name, seat.token_hash) != (pupil.name, pupil.token_hash):
            renewed = seat._replace(name=pupil.name, token_hash=pupil.token_hash)
            return seats.reseat(now, number, renewed)
    return None


def standings(register: ClassState) -> list[dict[str, Any]]:
    """This lesson's finished games: most wins first, then most points."""
    games, wins, points = Counter[int](), Counter[int](), Counter[int]()
    for each in register.rounds:
        results = each.results.values() if each.lesson == len(register.lessons) - 1 else ()
        # A round that was ended before anyone scored was a false start.
        played = [result for result in results if any(seat["score"] for seat in result)]
        for seat in (seat for result in played for seat in result):
            if (pupil := seat["pupil"]) in register.pupils:
                games[pupil] += 1
                wins[pupil] += seat["won"]
                points[pupil] += seat["score"]
    return [
        {"pupil": pupil, "games": games[pupil], "wins": wins[pupil], "points": points[pupil]}
        for pupil in sorted(games, key=lambda pupil: (-wins[pupil], -points[pupil]))
    ]


def _seat_for(register: ClassState, pupil: int) -> Seat:
    known = register.pupils[pupil]
    return Seat(known.name, token_hash=known.token_hash, pupil=pupil)


async def _open_table(room: Classroom, pupils: Sequence[int]) -> str:
    register = room.state
    order = register.rounds[-1].order
    seated = [_seat_for(register, pupil) for pupil in pupils]
    seated += [Seat(bot=order["bot"])] * (order["players"] - len(pupils))
    settings = TableSettings(True, ANSWER_SECONDS, None, order["help"], order["hints"], room.code)
    state = await run_in_threadpool(deal, order)
    table = await room.lobby.seat(state, seated, register.key_hash, register.receipt, settings)
    await room.record(("table", {"code": table.code}))
    return table.code
