"""Where a table's work runs: in a thread while it is quick, and otherwise in a worker process."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar
from weakref import WeakValueDictionary

from fastapi.concurrency import run_in_threadpool

from cobblekey.core import time_slice
from cobblekey.server.workers.fair_queue import Lane
from cobblekey.server.workers.task_pool import TaskPool, lane_for

T = TypeVar("T")

SLICE_SECONDS = 0.015
LONE_SLICE_SECONDS = 0.1
"""The slice of a job that has the threads to itself. One busy thread hardly slows the others."""


class TableRunner:
    """The server's ``RunBlocking``."""

    def __init__(self, table_pool: TaskPool, task_pool: TaskPool) -> None:
        self._table_pool = table_pool
        self._task_pool = task_pool
        self._locks: WeakValueDictionary[Lane, asyncio.Lock] = WeakValueDictionary()
        self._in_threads = 0

    async def __call__(self, work: Callable[[], T], /, table: str | None = None) -> T:
        kind = (work.func if isinstance(work, partial) else work).__qualname__
        if table is None:
            return await self._task_pool.run(work, kind)
        lane, queue = lane_for(kind, table), self._table_pool.queue
        async with self._locks.setdefault(lane, asyncio.Lock()):
            # A lane that has run over stays with the workers, until one of its jobs is quick.
            if queue.last_cost(lane) < SLICE_SECONDS:
                with suppress(time_slice.SliceSpent):
                    return await self._run_slice(work)
                queue.note_cost(lane, LONE_SLICE_SECONDS)
        return await self._table_pool.run(work, kind, table)

    async def _run_slice(self, work: Callable[[], T]) -> T:
        seconds = SLICE_SECONDS if self._in_threads else LONE_SLICE_SECONDS
        self._in_threads += 1
        try:
            return await run_in_threadpool(time_slice.run_within, seconds, work)
        finally:
            self._in_threads -= 1
