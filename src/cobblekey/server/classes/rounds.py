"""A class's tables: seating pupils, and keeping each table in step with the class's state.

Every public function here is called with the classroom's lock held.
"""

import asyncio
import random
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from cobblekey.core import history
from cobblekey.core.rules import AnyRules
from cobblekey.server.classes import lesson_clock
from cobblekey.server.classes.classroom import Classroom
from cobblekey.server.classes.events import NewSeat, RoundStarted, SeatResult, TableOpened
from cobblekey.server.classes.grouping import seating
from cobblekey.server.classes.grouping.seating import TablePlan
from cobblekey.server.classes.standings import standings
from cobblekey.server.classes.state import ClassState
from cobblekey.tables import creation, seats
from cobblekey.tables.commands import PendingChange
from cobblekey.tables.errors import Conflict, Refusal
from cobblekey.tables.events import ClassSynced
from cobblekey.tables.metadata import HINT_STEPS, Seat, TableMetadata, TableSettings
from cobblekey.tables.snapshot import TableSnapshot
from cobblekey.tables.table import Table

ANSWER_SECONDS = 30


class Place(NamedTuple):
    code: str
    seat: int


async def start_round(
    room: Classroom,
    plan: RoundStarted,
    rules: AnyRules,
    group_rules: Mapping[int, AnyRules],
    by_standings: bool,
) -> None:
    """End any games in play, and seat everyone who is here."""
    present = [pupil for pupil in room.state.pupils if room.is_present(pupil)]
    if not present:
        raise Conflict("class_empty")
    await room.record({"type": "end"})
    await reconcile_tables(room)
    random.shuffle(present)
    if by_standings:
        ranks = {row["pupil"]: (-row["wins"], -row["points"]) for row in standings(room.state)}
        present.sort(key=lambda pupil: ranks.get(pupil, (0, 0)))
    # Only now, since the round may begin a new lesson, which has no standings yet.
    await room.record(plan)
    for table in _table_plans(room.state, present, plan["players"], by_standings):
        own = rules if table.group is None else group_rules.get(table.group, rules)
        await _open_table(room, own, table)
    await reconcile_tables(room)


def _table_plans(
    state: ClassState, pupils: Sequence[int], seats: int, by_standings: bool
) -> list[TablePlan]:
    if state.grouping.seating == "by_group":
        tables = seating.by_group(pupils, seats, state.groups.group_of)
        # The dashboard may be projected, and its order of tables must not tell their groups.
        return random.sample(tables, len(tables))
    if by_standings:
        return seating.in_order(pupils, seats)
    return seating.mixed(pupils, seats, state.groups.group_of)


async def swap(room: Classroom, leaving: Sequence[tuple[int, str]]) -> None:
    """``leaving`` has two pupils, each with their table's code. A repeat changes nothing."""
    await reconcile_tables(room)
    seated = _places(await tables_in_play(room))
    (one, from_one), (other, from_other) = leaving
    if from_one == from_other:
        # Each would know the other's hand.
        raise Refusal("swap_same_table")
    codes = [seated[pupil].code if pupil in seated else None for pupil in (one, other)]
    if codes == [from_other, from_one]:
        return
    if codes != [from_one, from_other]:
        raise Conflict("swap_not_seated")
    moves = ((one, seated[other]), (other, seated[one]))
    moved = [NewSeat(pupil=pupil, code=to.code, seat=to.seat) for pupil, to in moves]
    await room.record({"type": "swap", "seats": moved})


async def place_of(room: Classroom, pupil: int) -> Place | None:
    """A pupil's table and seat. A latecomer takes over from a bot, or else gets a new table."""
    current = room.state.round
    if current is None:
        return None
    tables = await tables_in_play(room)
    if place := _places(tables).get(pupil):
        return place
    for code, results in current.results.items():
        for number, result in enumerate(results):
            if result["pupil"] == pupil:
                return Place(code, number) if current.lesson == room.state.lesson else None
    if current.ended or current.paused or not tables:
        return None
    return await _seat_latecomer(room, pupil, tables)


def _places(tables: Sequence[Table]) -> dict[int, Place]:
    return {
        seat.pupil: Place(table.code, number)
        for table in tables
        for number, seat in enumerate(table.current.metadata.seats)
        if seat.pupil is not None
    }


async def tables_in_play(room: Classroom) -> list[Table]:
    codes = room.state.round.unfinished if room.state.round else []
    return [table for code in codes if (table := await room.tables.find(code))]


async def reconcile_tables(room: Classroom) -> None:
    """It is idempotent, so a crash half-way through is mended by the next call."""
    await _keep_time(room)
    for table in await tables_in_play(room):
        while next_change(room.state, table.current):
            await table.change(partial(next_change, room.state))
        if table.current.state.is_over:
            await room.record({"type": "result", "code": table.code, "seats": _results(table)})


async def _keep_time(room: Classroom) -> None:
    now = time.time()
    if events := lesson_clock.due_events(room.state, room.awake_at, now):
        await room.record(*events)
    room.awake_at = now
    if lesson_clock.is_running(room.state) and (room.timer is None or room.timer.done()):
        room.timer = asyncio.create_task(_run_timer(room))


async def _run_timer(room: Classroom) -> None:
    """A round's time runs out whether or not any page is polling."""
    while lesson_clock.is_running(room.state):
        await asyncio.sleep(lesson_clock.LOOK_SECONDS)
        async with room.lock:
            with suppress(Refusal):
                await reconcile_tables(room)


def next_change(state: ClassState, snapshot: TableSnapshot) -> PendingChange | None:
    """The first way in which a table differs from what its class says."""
    current, metadata = state.round, snapshot.metadata
    if current is None or snapshot.state.is_over:
        return None
    if current.ended:
        return PendingChange({"type": "stop"}, snapshot.state.stop())
    wanted = (state.key_hash, current.paused, current.ends_at, current.time_up)
    if (metadata.host_hash, metadata.paused, metadata.ends_at, metadata.time_up) != wanted:
        event = ClassSynced(
            type="orders",
            host_hash=state.key_hash,
            paused=current.paused,
            ends_at=current.ends_at,
            time_up=current.time_up,
        )
        return PendingChange(event, snapshot.state)
    for number, seat in enumerate(metadata.seats):
        moved = current.swapped.get((snapshot.code, number))
        if moved is not None and moved != seat.pupil and moved in state.pupils:
            return seats.reseat(snapshot, number, _seat_for(state, moved), "swapped")
        if seat.pupil is None:
            continue
        if (pupil := state.pupils.get(seat.pupil)) is None:
            return seats.vacate(snapshot, number, "removed")
        if (seat.name, seat.token_hash) != (pupil.name, pupil.token_hash):
            renewed = seat._replace(name=pupil.name, token_hash=pupil.token_hash)
            return seats.reseat(snapshot, number, renewed)
    return None


async def _seat_latecomer(room: Classroom, pupil: int, tables: Sequence[Table]) -> Place:
    """They keep to the tables of their group, if it has any, since only those hold its cards."""
    groups, own = room.state.rounds[-1].groups, room.state.groups.group_of.get(pupil)
    for_group = [table for table in tables if groups.get(table.code) == own]
    for_anyone = [table for table in tables if table.code not in groups]
    tables = for_group or for_anyone or tables
    for table in sorted(tables, key=lambda table: len(table.current.metadata.people)):
        for number, seat in enumerate(table.current.metadata.seats):
            if seat.pupil is None and not table.current.state.is_over:
                late = _seat_for(room.state, pupil)
                await table.change(partial(seats.reseat, number=number, seat=late, why="arrived"))
                return Place(table.code, number)
    await _open_table(room, tables[0].rules, TablePlan(groups.get(tables[0].code), [pupil]))
    await reconcile_tables(room)
    return _places(await tables_in_play(room))[pupil]


async def _open_table(room: Classroom, rules: AnyRules, wanted: TablePlan) -> None:
    state, pupils = room.state, wanted.pupils
    plan = state.rounds[-1].plan
    seated = [_seat_for(state, pupil) for pupil in pupils]
    seated += [Seat(bot=plan["bot"])] * (plan["players"] - len(pupils))
    settings = TableSettings(
        private=True,
        answer_seconds=ANSWER_SECONDS,
        help=plan["help"],
        hints=plan["hints"],
        hint_steps=plan.get("hint_steps", HINT_STEPS),
        classroom=room.code,
    )
    game = await creation.deal_again(room.tables, rules, room.code)
    starters = []
    if rules.options.get("fair_start"):
        teams = rules.teams()
        due = state.starters.next_to_start(pupils, len(seated), len(teams), len(state.rounds))
        # Everyone moves round together, so that partners stay partners.
        turn = (due - game.to_move) % len(seated)
        seated = seated[turn:] + seated[:turn]
        first = next(team for team in teams if game.to_move in team)
        starters = [pupil for seat in first if (pupil := seated[seat].pupil) is not None]
    metadata = TableMetadata(tuple(seated), state.key_hash, state.receipt, settings)
    table = await room.tables.add(game, metadata)
    opened = TableOpened(type="table", code=table.code)
    if wanted.group is not None:
        opened["group"] = wanted.group
    if starters:
        opened["starters"] = starters
    await room.record(opened)


def _seat_for(state: ClassState, pupil: int) -> Seat:
    """A group's help goes with its pupils, wherever they sit."""
    known, group = state.pupils[pupil], state.groups.group_of.get(pupil)
    seat = Seat(known.name, token_hash=known.token_hash, pupil=pupil)
    if group is None:
        return seat
    settings = state.grouping.settings[group]
    return seat._replace(help=settings["help"], hint_steps=settings["hint_steps"])


def _results(table: Table) -> list[SeatResult]:
    game = table.current.state
    results: list[SeatResult] = [
        {"pupil": seat.pupil, "score": game.scores[number], "won": number in game.winners}
        for number, seat in enumerate(table.current.metadata.seats)
    ]
    for result, points in zip(results, history.starting_scores(game), strict=True):
        if points:
            result["starting_points"] = points
    return results
