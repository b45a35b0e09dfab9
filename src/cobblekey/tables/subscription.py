"""A listener's queue of a table's updates."""

import asyncio
import time
from collections import deque

from cobblekey.tables.errors import Refusal
from cobblekey.tables.messages import ServerMessage
from cobblekey.tables.snapshot import TableSnapshot

Update = TableSnapshot | ServerMessage | Refusal
"""A new version, a message that is sent as it is and never stored, or a reason to disconnect."""

MAX_QUEUED = 16


class Subscription:
    """The queue is bounded: a slow listener loses the oldest updates."""

    def __init__(self) -> None:
        self._queue: deque[Update] = deque(maxlen=MAX_QUEUED)
        self._not_empty = asyncio.Event()
        self.last_read = time.monotonic()
        self.own_change: TableSnapshot | None = None
        """What the listener's own last move led to."""

    def put(self, update: Update) -> None:
        # A heartbeat or a reaction must not push out the newest snapshot.
        if len(self._queue) < MAX_QUEUED or not isinstance(update, dict):
            self._queue.append(update)
        self._not_empty.set()

    async def get(self) -> Update:
        while not self._queue:
            self._not_empty.clear()
            await self._not_empty.wait()
        self.last_read = time.monotonic()
        return self._queue.popleft()
