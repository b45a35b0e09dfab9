"""A background task: resume scheduled tables at start-up, evict idle ones, and erase old ones."""

import asyncio
import time
from contextlib import suppress

from cobblekey.server.storage.table_store import SqlTableStore
from cobblekey.tables.errors import InternalError, StorageDown
from cobblekey.tables.registry import EVICT_SECONDS, IDLE_SECONDS, TableRegistry

ERASE_SECONDS = 3600
DAY = 86400


async def run(tables: TableRegistry, store: SqlTableStore, keep_days: int | None) -> None:
    resumed = False
    erase_at = 0.0
    while True:
        with suppress(StorageDown):
            if keep_days and time.monotonic() >= erase_at:
                await _erase_old(tables, store, keep_days)
                erase_at = time.monotonic() + ERASE_SECONDS
            if not resumed:
                await _resume(tables, store)
                resumed = True
        await asyncio.sleep(EVICT_SECONDS)
        tables.evict(time.monotonic() - IDLE_SECONDS)


async def _erase_old(tables: TableRegistry, store: SqlTableStore, keep_days: int) -> None:
    while codes := await store.erase_untouched(time.time() - keep_days * DAY):
        for code in codes:
            tables.forget(code)


async def _resume(tables: TableRegistry, store: SqlTableStore) -> None:
    """Loading a table hands it to the scheduler."""
    for code in await store.scheduled_codes():
        with suppress(InternalError):
            await tables.find(code)
