"""What the server does at a table unasked: it plays for bots, and keeps the time."""

import asyncio
import time
from contextlib import suppress

from cobblekey.core.errors import CobblekeyError
from cobblekey.core.move import ACCEPT, PASS
from cobblekey.server.logs import describe, log
from cobblekey.server.workers.bot_pool import BotPool
from cobblekey.tables import commands
from cobblekey.tables.commands import PendingChange
from cobblekey.tables.errors import StorageDown
from cobblekey.tables.snapshot import TableSnapshot
from cobblekey.tables.table import Table

STORAGE_RETRY = 1
FAULT_RETRY = 30
FOR_THE_LATE = "greedy"


class Scheduler:
    def __init__(self, bots: BotPool, pause: float) -> None:
        self._bots = bots
        self._pause = pause
        self._tending: dict[str, asyncio.Task[None]] = {}

    def notice(self, table: Table) -> None:
        if table.current.awake and table.code not in self._tending:
            self._tending[table.code] = asyncio.create_task(self._tend(table))

    async def close(self) -> None:
        for task in self._tending.values():
            task.cancel()
        await asyncio.gather(*self._tending.values(), return_exceptions=True)
        self._bots.close()

    async def _tend(self, table: Table) -> None:
        while (now := table.current).awake:
            try:
                if (seat := now.bot_to_move) is not None:
                    await self._play_bot(table, now, seat)
                else:
                    await self._keep_time(table)
            except StorageDown:
                await asyncio.sleep(STORAGE_RETRY)
            except Exception as error:
                log.error("Table %s is stuck: %s", table.code, describe(error))
                await asyncio.sleep(FAULT_RETRY)
        del self._tending[table.code]

    async def _play_bot(self, table: Table, asked: TableSnapshot, seat: int) -> None:
        # A bot does not wait for earlier seats to answer: it is shown the game as if they had.
        view = await table.compute(
            lambda: commands.accepted_up_to(asked.state, seat)[-1].view(seat)
        )
        notation = await self._bots.choose(asked.metadata.seats[seat].bot or "", view)
        await asyncio.sleep(asked.since + self._pause - time.monotonic())

        def rule(now: TableSnapshot) -> PendingChange | None:
            if now.question != asked.question or seat != now.bot_to_move:
                return None
            if notation is not None:
                with suppress(CobblekeyError):
                    return commands.move(now, seat, notation)
            log.warning("The bot at table %s gave no legal move; one is made for it", table.code)
            return _fallback(now, seat)

        await table.change(rule)

    async def _keep_time(self, table: Table) -> None:
        with table.watch() as watcher, suppress(TimeoutError):
            async with asyncio.timeout(table.current.seconds_left or 0):
                await watcher.next()
        asked = table.current
        if asked.seconds_left != 0:
            return
        seat, notation = asked.state.to_move, None
        if not asked.answering and not await table.compute(lambda: _can_pass(asked)):
            notation = await self._bots.choose(FOR_THE_LATE, asked.state.view(seat))

        def rule(now: TableSnapshot) -> PendingChange | None:
            if now.question != asked.question or not now.timed:
                return None
            if now.answering:
                return commands.accept(now, now.timed)
            made = commands.move(now, seat, notation) if notation else _fallback(now, seat)
            return commands.too_late(now, made)

        await table.change(rule)


def _can_pass(now: TableSnapshot) -> bool:
    try:
        now.state.play(str(PASS))
    except CobblekeyError:
        return False
    return True


def _fallback(now: TableSnapshot, seat: int) -> PendingChange:
    """The move that needs least thought: accept or pass where the rules allow, else the first."""
    for modest in (ACCEPT, PASS):
        with suppress(CobblekeyError):
            return commands.move(now, seat, str(modest))
    return commands.move(now, seat, str(next(iter(now.state.view(seat).legal_moves()))))
