"""The tables in memory: adding new ones, loading others on demand, and evicting idle ones."""

import asyncio
import time
from collections.abc import Callable
from functools import partial
from weakref import WeakValueDictionary

from cobblekey.core.state import State
from cobblekey.tables.codes import new_code
from cobblekey.tables.errors import InternalError, NotFound, StorageDown
from cobblekey.tables.logs import describe, log
from cobblekey.tables.metadata import TableMetadata
from cobblekey.tables.ports import RunBlocking, StoredTable, TableStore, run_inline
from cobblekey.tables.snapshot import TableSnapshot
from cobblekey.tables.table import Table

IDLE_SECONDS = 300
EVICT_SECONDS = 30


class TableRegistry:
    def __init__(
        self,
        store: TableStore,
        on_change: Callable[[Table], None] = lambda table: None,
        run_blocking: RunBlocking = run_inline,
    ) -> None:
        """``on_change`` is called when a table is added, loaded or changed."""
        self.run_blocking = run_blocking
        self._store = store
        self._on_change = on_change
        # A table stays in memory while it is recent or anything uses it, so no code ever has two.
        self._tables: WeakValueDictionary[str, Table] = WeakValueDictionary()
        self._last_used: dict[Table, float] = {}
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def add(
        self, state: State, metadata: TableMetadata, request_id: str | None = None
    ) -> Table:
        """Store a new table, unless an earlier request with this id made one: then return that."""
        if request_id is None:
            return await self._add(state, metadata, None)
        async with self._lock(request_id):
            code = await self._store.code_made_by(request_id)
            earlier = await self.find(code) if code else None
            return earlier or await self._add(state, metadata, request_id)

    async def find(self, code: str) -> Table | None:
        if table := self._tables.get(code):
            self._last_used[table] = time.monotonic()
            return table
        # Loading has a task of its own, so a table opens even if it outlasts the caller's patience.
        return await asyncio.shield(self._load_once(code))

    async def reload(self, code: str) -> None:
        """Catch up with what another program has stored, if the table is in memory."""
        if table := self._tables.get(code):
            await table.reload()

    def forget(self, code: str) -> None:
        """Drop a table that has been erased, and disconnect whoever is at it."""
        if table := self._tables.pop(code, None):
            self._last_used.pop(table, None)
            table.publish(NotFound("no_such_table"))

    def evict(self, idle_since: float) -> None:
        self._last_used = {
            table: used
            for table, used in self._last_used.items()
            if used > idle_since and table.current.status != "over"
        }

    async def _add(self, state: State, metadata: TableMetadata, request_id: str | None) -> Table:
        code = new_code()
        while await self._store.is_used(code):
            code = new_code()
        snapshot = TableSnapshot(code, metadata, state)
        stored = StoredTable(metadata.to_setup(), state.record())
        await self._store.add_table(code, stored, request_id, snapshot.needs_scheduler)
        return self._keep(snapshot)

    async def _load_once(self, code: str) -> Table | None:
        async with self._lock(code):
            return self._tables.get(code) or await self._load(code)

    async def _load(self, code: str) -> Table | None:
        try:
            stored = await self._store.load(code)
            if stored is None:
                return None
            replay = partial(TableSnapshot.replay, code, stored)
            return self._keep(await self.run_blocking(replay, code))
        except StorageDown:
            raise
        except Exception as error:
            log.error("Table %s is damaged: %s", code, describe(error))
            raise InternalError("table_damaged") from None

    def _keep(self, snapshot: TableSnapshot) -> Table:
        new = Table(snapshot, self._store, self.run_blocking, self._on_change)
        table = self._tables.setdefault(snapshot.code, new)
        self._last_used[table] = time.monotonic()
        self._on_change(table)
        return table

    def _lock(self, name: str) -> asyncio.Lock:
        return self._locks.setdefault(name, asyncio.Lock())
