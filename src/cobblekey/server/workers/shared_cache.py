"""A cache of slow results, each worked out once however many requests wait for it."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass
from typing import Generic, TypeVar

from cobblekey.server.errors import Unavailable
from cobblekey.server.workers.budget import Budget, charging, current_budget
from cobblekey.service.cache import Cache

T = TypeVar("T")

MAX_WAITERS = 500
LINGER_SECONDS = 2
"""Work goes on this long after its last waiter has left, since a page that times out asks again."""


@dataclass
class _Job(Generic[T]):
    task: asyncio.Task[T]
    waiters: int = 0
    timer: asyncio.TimerHandle | None = None


class SharedCache(Cache[T]):
    def __init__(self, capacity: int, size_of: Callable[[T], int] = lambda result: 1) -> None:
        super().__init__(capacity, size_of)
        self._jobs: dict[Hashable, _Job[T]] = {}

    async def _on_miss(self, key: Hashable, make: Callable[[], Awaitable[T]]) -> T:
        budget = current_budget() or Budget()
        return await budget.unless_abandoned(self._wait(key, make, budget.address))

    async def _wait(self, key: Hashable, make: Callable[[], Awaitable[T]], address: str) -> T:
        if key not in self._jobs:
            self._jobs[key] = _Job(asyncio.create_task(self._make(key, make, address)))
        job = self._jobs[key]
        if job.waiters >= MAX_WAITERS:
            raise Unavailable("server_busy")
        if job.timer:
            job.timer.cancel()
        job.waiters += 1
        try:
            await asyncio.wait([job.task])
            return job.task.result()
        finally:
            job.waiters -= 1
            if job.task.done():
                self._drop(key, job)
            elif not job.waiters:
                loop = asyncio.get_running_loop()
                job.timer = loop.call_later(LINGER_SECONDS, self._drop, key, job)

    async def _make(self, key: Hashable, make: Callable[[], Awaitable[T]], address: str) -> T:
        with charging(Budget(address)):
            return await super()._on_miss(key, make)

    def _drop(self, key: Hashable, job: _Job[T]) -> None:
        if self._jobs.get(key) is job:
            del self._jobs[key]
        # On a task that has failed, this also keeps asyncio from logging the error as unseen.
        job.task.cancel()
