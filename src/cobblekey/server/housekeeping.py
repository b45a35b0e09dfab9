"""Resuming the tables that wait for the server, letting idle ones go, and erasing old ones."""

import asyncio
import time
from contextlib import suppress

from cobblekey.server.storage.store import Store
from cobblekey.tables.errors import Broken, StorageDown
from cobblekey.tables.registry import TableRegistry

IDLE_SECONDS = 300
SWEEP_SECONDS = 30
ERASE_SECONDS = 3600
DAY = 86400


async def keep_house(lobby: TableRegistry, store: Store, keep_days: int | None) -> None:
    resumed, erase_at = False, 0.0
    while True:
        with suppress(StorageDown):
            if keep_days and time.monotonic() >= erase_at:
                while codes := await store.erase_untouched(time.time() - keep_days * DAY):
                    for code in codes:
                        lobby.forget(code)
                erase_at = time.monotonic() + ERASE_SECONDS
            for code in [] if resumed else await store.awake_codes():
                with suppress(Broken):
                    await lobby.find(code)
            resumed = True
        await asyncio.sleep(SWEEP_SECONDS)
        lobby.sweep(time.monotonic() - IDLE_SECONDS)
