"""Schedules what happens with no request: bots' turns, and moves for people whose time is up."""

import asyncio
import time
from contextlib import suppress
from functools import partial

from cobblekey import bots
from cobblekey.core.errors import CobblekeyError
from cobblekey.core.move import ACCEPT, PASS
from cobblekey.tables import commands
from cobblekey.tables.commands import PendingChange
from cobblekey.tables.errors import StorageDown
from cobblekey.tables.logs import describe, log
from cobblekey.tables.ports import BotRunner
from cobblekey.tables.snapshot import Decision, TableSnapshot
from cobblekey.tables.table import Table

STORAGE_RETRY_SECONDS = 1
FAULT_RETRY_SECONDS = 30
TIMEOUT_BOT = "greedy"


class Scheduler:
    """One task for each table that is waiting for a bot or a timer."""

    def __init__(self, runner: BotRunner, bot_pause: float) -> None:
        self._runner = runner
        self._bot_pause = bot_pause
        self._tasks: dict[str, asyncio.Task[None]] = {}

    def schedule(self, table: Table) -> None:
        """Call it whenever a table is loaded or changes."""
        if table.current.needs_scheduler and table.code not in self._tasks:
            self._tasks[table.code] = asyncio.create_task(self._run(table))

    async def close(self) -> None:
        for task in self._tasks.values():
            task.cancel()
        await asyncio.gather(*self._tasks.values(), return_exceptions=True)

    async def _run(self, table: Table) -> None:
        while table.current.needs_scheduler:
            try:
                if (seat := table.current.bot_to_move) is not None:
                    await self._play_bot(table, seat)
                else:
                    await self._run_timer(table)
            except StorageDown:
                await asyncio.sleep(STORAGE_RETRY_SECONDS)
            except Exception as error:
                log.error("Table %s is stuck: %s", table.code, describe(error))
                await asyncio.sleep(FAULT_RETRY_SECONDS)
        del self._tasks[table.code]

    async def _play_bot(self, table: Table, seat: int) -> None:
        asked = table.current
        view = await table.compute(partial(commands.view_to_decide, asked, seat))
        notation = await self._runner.choose(asked.metadata.seats[seat].bot or "", view)
        await asyncio.sleep(asked.waiting_since + self._bot_pause - time.monotonic())
        await table.change(partial(_bot_move, asked=asked.decision, seat=seat, notation=notation))

    async def _run_timer(self, table: Table) -> None:
        """Wait until the table changes or the time is up, and in the second case move."""
        with table.subscribe() as subscription, suppress(TimeoutError):
            async with asyncio.timeout(table.current.seconds_left(time.monotonic()) or 0):
                await subscription.get()
        asked = table.current
        if asked.seconds_left(time.monotonic()) != 0:
            return
        seat, notation = asked.state.to_move, None
        has_bot = TIMEOUT_BOT in bots.levels_for(table.rules.game)
        can_pass = partial(_can_pass, asked)
        if has_bot and not asked.answering and not await table.compute(can_pass):
            notation = await self._runner.choose(TIMEOUT_BOT, asked.state.view(seat))
        await table.change(partial(_late_move, asked=asked.decision, seat=seat, notation=notation))


def _bot_move(
    snapshot: TableSnapshot, asked: Decision, seat: int, notation: str | None
) -> PendingChange | None:
    # The table may have moved on while the bot was thinking.
    if snapshot.decision != asked or seat != snapshot.bot_to_move:
        return None
    if notation is not None:
        with suppress(CobblekeyError):
            return commands.play(snapshot, seat, notation)
    log.warning("The bot at table %s gave no legal move; one is made for it", snapshot.code)
    return _fallback_move(snapshot, seat)


def _late_move(
    snapshot: TableSnapshot, asked: Decision, seat: int, notation: str | None
) -> PendingChange | None:
    if snapshot.decision != asked or not snapshot.timed:
        return None
    if snapshot.answering:
        return commands.accept(snapshot, snapshot.timed)
    if notation is None:
        return commands.mark_late(snapshot, _fallback_move(snapshot, seat))
    return commands.mark_late(snapshot, commands.play(snapshot, seat, notation))


def _can_pass(snapshot: TableSnapshot) -> bool:
    try:
        snapshot.state.play(str(PASS))
    except CobblekeyError:
        return False
    return True


def _fallback_move(snapshot: TableSnapshot, seat: int) -> PendingChange:
    """Accept or pass where the rules allow it, and otherwise make the first legal move."""
    for move in (ACCEPT, PASS):
        with suppress(CobblekeyError):
            return commands.play(snapshot, seat, str(move))
    first = next(iter(snapshot.state.view(seat).legal_moves()))
    return commands.play(snapshot, seat, str(first))
