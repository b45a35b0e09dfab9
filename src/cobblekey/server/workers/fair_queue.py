"""The queue for a pool's workers. It is bounded, and keeps slow jobs from delaying quick ones."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from cobblekey.server.errors import Unavailable

MAX_IN_LANE = 40
MAX_LANES = 10_000
SLOW_SECONDS = 1
PENALTY = 30
"""A job is queued as if it came this many times later than its lane's last job took."""


class Lane(NamedTuple):
    """Jobs that probably cost alike. They run one at a time."""

    kind: str
    subject: str
    """What they are about, such as a table's code."""
    address: str


@dataclass(eq=False)
class _Ticket:
    lane: Lane
    arrived: float = field(default_factory=time.monotonic)
    called: asyncio.Event = field(default_factory=asyncio.Event)


class FairQueue:
    def __init__(self, slots: int, length: int) -> None:
        self._slots = slots
        self._length = length
        self._waiting: list[_Ticket] = []
        self._running: set[Lane] = set()
        self._last_seconds: dict[Lane, float] = {}

    @asynccontextmanager
    async def slot(self, lane: Lane) -> AsyncIterator[None]:
        """Wait for a free slot. Raises ``Unavailable`` at once if the queue or the lane is full."""
        in_lane = sum(ticket.lane == lane for ticket in self._waiting)
        if len(self._waiting) >= self._length or in_lane >= MAX_IN_LANE:
            raise Unavailable("server_busy")
        ticket = _Ticket(lane)
        self._waiting.append(ticket)
        try:
            self._call_next()
            await ticket.called.wait()
            yield
        finally:
            if ticket.called.is_set():
                self._running.remove(lane)
                self._call_next()
            else:
                self._waiting.remove(ticket)

    def note_cost(self, lane: Lane, seconds: float) -> None:
        # Reinserting keeps the least recently used lane first, for eviction.
        self._last_seconds.pop(lane, None)
        self._last_seconds[lane] = seconds
        if len(self._last_seconds) > MAX_LANES:
            del self._last_seconds[next(iter(self._last_seconds))]

    def last_cost(self, lane: Lane) -> float:
        return self._last_seconds.get(lane, 0)

    def _call_next(self) -> None:
        while len(self._running) < self._slots:
            ready = [ticket for ticket in self._waiting if self._may_start(ticket.lane)]
            if not ready:
                return
            ticket = min(ready, key=lambda one: one.arrived + PENALTY * self.last_cost(one.lane))
            self._waiting.remove(ticket)
            self._running.add(ticket.lane)
            ticket.called.set()

    def _may_start(self, lane: Lane) -> bool:
        """One slot is kept from the lanes that are known to be slow."""
        if lane in self._running:
            return False
        if not self._is_slow(lane):
            return True
        return sum(map(self._is_slow, self._running)) < max(1, self._slots - 1)

    def _is_slow(self, lane: Lane) -> bool:
        return self.last_cost(lane) > SLOW_SECONDS
