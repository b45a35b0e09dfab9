"""A process pool for slow work, so that no hint, review or PDF holds up a table."""

import asyncio
import multiprocessing
import os
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import ParamSpec, TypeVar

from cobblekey.server.workers.child_process import init_worker
from cobblekey.tables.errors import InternalError

P = ParamSpec("P")
T = TypeVar("T")

WORKERS = max(1, min(4, (os.cpu_count() or 1) // 2))


class TaskPool:
    def __init__(self, workers: int = WORKERS) -> None:
        self._workers = workers
        self._pool: ProcessPoolExecutor | None = None
        # Long jobs queue here and not in the pool, so a hint waits for one of them at most.
        self.low_priority = asyncio.Semaphore(workers)

    async def run(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """A worker that has died is replaced, and the work tried once more."""
        for _ in range(2):
            spawn = multiprocessing.get_context("spawn")
            pool = self._pool = self._pool or ProcessPoolExecutor(self._workers, spawn, init_worker)
            try:
                return await asyncio.wrap_future(pool.submit(work, *args, **kwargs))
            except BrokenProcessPool:
                if self._pool is pool:
                    self._pool = None
        raise InternalError("server_fault")

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
            self._pool = None
