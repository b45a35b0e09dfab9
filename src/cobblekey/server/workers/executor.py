"""The server's ``Executor``: process pools, threads, and caches that requests wait on together."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from fastapi.concurrency import run_in_threadpool

from cobblekey.bots.estimates import Estimator
from cobblekey.bots.registry import estimator_for
from cobblekey.coach import hints
from cobblekey.coach.advice import Advice
from cobblekey.core.state import View
from cobblekey.server.workers.estimate_process import EstimateProcess
from cobblekey.server.workers.shared_cache import SharedCache
from cobblekey.server.workers.task_pool import TaskPool
from cobblekey.service.cache import Cache
from cobblekey.service.executor import Executor

T = TypeVar("T")


class ServerExecutor(Executor):
    def __init__(
        self, table_pool: TaskPool, task_pool: TaskPool, estimates: EstimateProcess | None
    ) -> None:
        """With no ``estimates``, the coach is never handed an estimate of winning."""
        self._table_pool = table_pool
        self._task_pool = task_pool
        self._estimates = estimates

    async def run(self, job: Callable[[], T], kind: str, subject: str = "") -> T:
        return await self._task_pool.run(job, kind, subject)

    async def in_thread(self, job: Callable[[], T]) -> T:
        return await run_in_threadpool(job)

    def cache(self, capacity: int, size_of: Callable[[T], int] = lambda result: 1) -> Cache[T]:
        return SharedCache(capacity, size_of)

    def prepare_coach(self, game: str) -> None:
        if self._estimates and estimator_for(game):
            self._estimates.start()

    def estimator(self, game: str) -> Estimator | None:
        self.prepare_coach(game)
        return self._estimates.estimator if self._estimates else None

    async def advise(self, view: View, draft: Sequence[str], code: str) -> Advice:
        job = partial(hints.advise, view, draft, self.estimator(view.game))
        return await self._table_pool.run(job, "hint", code)
