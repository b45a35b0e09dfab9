"""Every table of this server: making them, loading them when asked, and letting idle ones go."""

import asyncio
import time
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from fastapi.concurrency import run_in_threadpool

from cobblekey.core.state import State
from cobblekey.server.logs import describe, log
from cobblekey.server.storage.store import Store, StoredTable
from cobblekey.tables.codes import new_code
from cobblekey.tables.errors import Broken, NotFound, StorageDown
from cobblekey.tables.metadata import Seat, TableMetadata, TableSettings
from cobblekey.tables.snapshot import TableSnapshot
from cobblekey.tables.table import Table
from cobblekey.tables.tokens import Claim, Receipt, digest

HOST = "host"


class Plan(NamedTuple):
    """A table as its host asks for it."""

    state: State
    seats: Sequence[Seat]
    settings: TableSettings


class TableRegistry:
    def __init__(self, store: Store, on_change: Callable[[Table], None]) -> None:
        self._store = store
        self._on_change = on_change
        # A table lives while it is recent or anything uses it, so no code ever has two.
        self._tables: WeakValueDictionary[str, Table] = WeakValueDictionary()
        self._recent: dict[Table, float] = {}
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def create(self, plan: Plan, claim: Claim) -> Table:
        """A new table, or the one that this same claim made before."""
        request = claim.receipt.key_hash if claim.repeatable else None
        async with self._lock(claim.receipt.key_hash):
            made = await self._store.code_made_by(request) if request else None
            earlier = await self.find(made) if made else None
            if earlier and claim.repeats(earlier.current.metadata.receipt):
                return earlier
            return await self._found(plan.state, _setup(plan, claim), request)

    async def rematch(self, table: Table, deal: Callable[[], State]) -> Table:
        """The one table that follows another, with the same seats, tokens and terms."""
        request, metadata = f"rematch/{table.code}", table.current.metadata
        async with self._lock(request):
            made = await self._store.code_made_by(request)
            if earlier := await self.find(made) if made else None:
                return earlier
            seats = [
                Seat(seat.name, seat.bot, seat.token_hash, None, seat.shared, seat.is_person)
                for seat in metadata.seats
            ]
            setup = _written(seats, metadata.host_hash, metadata.receipt, metadata.settings)
            return await self._found(await run_in_threadpool(deal), setup, request)

    async def seat(
        self,
        state: State,
        seats: Sequence[Seat],
        host_hash: str,
        receipt: Receipt,
        settings: TableSettings,
    ) -> Table:
        """A table for people who have their tokens already."""
        return await self._found(state, _written(seats, host_hash, receipt, settings), None)

    def forget(self, code: str) -> None:
        """Let go of a table that has been erased, and send away whoever is at it."""
        if table := self._tables.pop(code, None):
            self._recent.pop(table, None)
            table.broadcast(NotFound("no_such_table"))

    async def _found(self, state: State, setup: dict[str, Any], request: str | None) -> Table:
        while await self._store.table(code := new_code()):
            pass
        now = TableSnapshot(TableMetadata.from_setup(setup), state)
        await self._store.add_table(code, StoredTable(setup, state.record()), request, now.awake)
        return self._admit(code, now)

    async def find(self, code: str) -> Table | None:
        if table := self._tables.get(code):
            self._recent[table] = time.monotonic()
            return table
        async with self._lock(code):
            if table := self._tables.get(code):
                return table
            try:
                stored = await self._store.table(code)
                if stored is None or not stored.setup:
                    return None
                return self._admit(code, await run_in_threadpool(TableSnapshot.replay, stored))
            except StorageDown:
                raise
            except Exception as error:
                log.error("Table %s is damaged: %s", code, describe(error))
                raise Broken("table_damaged") from None

    def sweep(self, idle_since: float) -> None:
        self._recent = {
            table: used
            for table, used in self._recent.items()
            if used > idle_since and table.current.status != "over"
        }

    def _lock(self, name: str) -> asyncio.Lock:
        return self._locks.setdefault(name, asyncio.Lock())

    def _admit(self, code: str, now: TableSnapshot) -> Table:
        table = self._tables.setdefault(code, Table(code, now, self._store, self._on_change))
        self._recent[table] = time.monotonic()
        self._on_change(table)
        return table


def _setup(plan: Plan, claim: Claim) -> dict[str, Any]:
    def token_hash(holder: int | str) -> str:
        return digest(claim.token(claim.receipt, holder))

    seats = [
        seat._replace(token_hash=token_hash(number)) if seat.name else seat
        for number, seat in enumerate(plan.seats)
    ]
    return _written(seats, token_hash(HOST), claim.receipt, plan.settings)


def _written(
    seats: Sequence[Seat], host_hash: str, receipt: Receipt, settings: TableSettings
) -> dict[str, Any]:
    return {
        "seats": [seat._asdict() for seat in seats],
        "host_hash": host_hash,
        "receipt": receipt._asdict(),
        **settings._asdict(),
    }
