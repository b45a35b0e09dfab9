"""Limits on what the server's own process takes on at once."""

import asyncio
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from weakref import WeakKeyDictionary

from cobblekey.server.api.schemas import MAX_BODY
from cobblekey.server.errors import Unavailable
from cobblekey.server.workers.budget import Budget, current_budget
from cobblekey.service.json_text import to_text
from cobblekey.tables.table import Table

MAX_WAITING_MOVES = 64
LARGE_BODY = 64 * 1024
MAX_HELD_BYTES = 100 * 2**20
READ_PAUSE_SECONDS = 0.001
PARSED_BYTES_PER_SECOND = 6 * 2**20
SENT_BYTES_PER_SECOND = 12 * 2**20


class Quota:
    """How much may be held at once under each name."""

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._held: Counter[str] = Counter()

    @contextmanager
    def hold(self, name: str = "", amount: int = 1) -> Iterator[None]:
        if self._held[name] + amount > self._limit:
            raise Unavailable("server_busy")
        self._held[name] += amount
        try:
            yield
        finally:
            self._held[name] -= amount
            if not self._held[name]:
                del self._held[name]


class LargeJson:
    """Parsing or writing megabytes of JSON blocks the event loop, so such requests are paced."""

    def __init__(self) -> None:
        self.in_memory = Quota(MAX_HELD_BYTES)
        self._reading = asyncio.Lock()
        self._turn = asyncio.Lock()
        self._deck_sizes: WeakKeyDictionary[Table, int] = WeakKeyDictionary()
        self._closed = False

    def close(self) -> None:
        self._closed = True

    async def wait_to_read(self) -> None:
        """One part at a time, or many uploads would make every turn of the event loop long."""
        async with self._reading:
            await asyncio.sleep(READ_PAUSE_SECONDS)

    async def wait_to_parse(self, size: int) -> None:
        await self._wait(size / PARSED_BYTES_PER_SECOND)

    async def wait_to_send(self, table: Table) -> None:
        """For an answer that holds a table's deck."""
        if table not in self._deck_sizes:
            self._deck_sizes[table] = len(to_text(table.rules.material()))
        size = min(self._deck_sizes[table], MAX_HELD_BYTES)
        if size > MAX_BODY:
            with self.in_memory.hold(amount=size):
                await self._wait(size / SENT_BYTES_PER_SECOND)

    async def _wait(self, seconds: float) -> None:
        """Wait for a turn, and keep the next request waiting for ``seconds``."""
        await (current_budget() or Budget()).unless_abandoned(self._take_turn(seconds))

    async def _take_turn(self, seconds: float) -> None:
        await self._turn.acquire()
        if self._closed:
            self._turn.release()
            raise Unavailable("server_stopping")
        asyncio.get_running_loop().call_later(seconds, self._turn.release)
