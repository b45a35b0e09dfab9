"""What ``client/js/local/worker.js`` calls. Only text crosses, so no proxy needs freeing."""

import asyncio
import json
import random
import time
from contextlib import suppress

from cobblekey.local.bots import InlineBots
from cobblekey.local.table_store import BrowserTableStore, Rows
from cobblekey.service.dispatcher import Dispatcher, Request
from cobblekey.service.websocket import Channel
from cobblekey.tables.errors import StorageDown
from cobblekey.tables.registry import EVICT_SECONDS, IDLE_SECONDS, TableRegistry
from cobblekey.tables.scheduler import Scheduler

KEEP_SECONDS = 365 * 86400
"""A table that nobody has touched for this long is erased."""


class LocalApp:
    def __init__(self, rows: Rows, bot_pause: float) -> None:
        # Python may have started from a snapshot, with the state of an earlier visit.
        random.seed()
        self._store = BrowserTableStore(rows)
        self._tables = TableRegistry(self._store, Scheduler(InlineBots(), bot_pause).schedule)
        self._dispatcher = Dispatcher(self._tables)
        self._housekeeping = asyncio.create_task(self._keep_house())

    async def request(self, request: str) -> str:
        """From a ``Request`` to a ``Response``, both as JSON."""
        response = await self._dispatcher.request(Request(**json.loads(request)))
        return json.dumps(response._asdict())

    async def connect(self, target: str, channel: Channel, language: str) -> None:
        await self._dispatcher.connect(target, channel, language)

    async def reload(self, code: str) -> None:
        """Another worker has changed this table."""
        with suppress(StorageDown):
            await self._tables.reload(code)

    async def _keep_house(self) -> None:
        with suppress(StorageDown):
            await self._store.erase_untouched(time.time() - KEEP_SECONDS)
        while True:
            await asyncio.sleep(EVICT_SECONDS)
            self._tables.evict(time.monotonic() - IDLE_SECONDS)
