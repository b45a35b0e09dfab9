"""A process pool for slow work. Unlike an executor's, a job can be stopped once it has begun."""

import asyncio
import os
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple, TypeVar

from cobblekey.server.errors import Unavailable
from cobblekey.server.workers.budget import Budget, current_budget
from cobblekey.server.workers.fair_queue import FairQueue, Lane
from cobblekey.server.workers.task_worker import Outcome, TaskWorker
from cobblekey.tables.errors import InternalError, Refusal
from cobblekey.tables.logs import log

T = TypeVar("T")

WORKERS = max(2, min(4, (os.cpu_count() or 1) // 2))
ATTEMPTS = 3
GRACE_SECONDS = 0.5
"""An abandoned job has this long to finish, since a new process would cost as much."""
UNREQUESTED_SECONDS = 900
"""The budget of a job that belongs to no request. It is there only for a worker that hangs."""


class PoolLimits(NamedTuple):
    workers: int
    queue_length: int
    budget_seconds: float
    """A request is refused once all its jobs together have run for this long."""
    reuses_workers: bool = True


TABLE_LIMITS = PoolLimits(WORKERS, queue_length=200, budget_seconds=60)
TASK_LIMITS = PoolLimits(WORKERS, queue_length=200, budget_seconds=30)
# A large PDF takes much memory, which only the end of its process gives back.
PDF_LIMITS = PoolLimits(1, queue_length=40, budget_seconds=300, reuses_workers=False)


def lane_for(kind: str, subject: str = "") -> Lane:
    budget = current_budget()
    return Lane(kind, subject, budget.address if budget else "")


class TaskPool:
    def __init__(self, limits: PoolLimits) -> None:
        self.queue = FairQueue(limits.workers, limits.queue_length)
        self._limits = limits
        # A thread waits on each busy worker, and another on each that is being reaped.
        self._threads = ThreadPoolExecutor(3 * limits.workers, "task")
        self._workers: set[TaskWorker] = set()
        self._idle: list[TaskWorker] = []
        self._closed = False

    async def run(self, job: Callable[[], T], kind: str, subject: str = "") -> T:
        """Run a picklable job on the current request's budget. ``Lane`` explains the names."""
        budget, seconds = current_budget(), self._limits.budget_seconds
        if budget is None:
            budget, seconds = Budget(), UNREQUESTED_SECONDS
        return await budget.unless_abandoned(
            self._run(job, lane_for(kind, subject), budget, seconds)
        )

    def close(self) -> None:
        """Kill every worker. Each job that is running or waiting raises ``Unavailable``."""
        self._closed = True
        for worker in list(self._workers):
            self._kill(worker)

    async def _run(self, job: Callable[[], T], lane: Lane, budget: Budget, seconds: float) -> T:
        async with self.queue.slot(lane):
            for _ in range(ATTEMPTS):
                began = time.monotonic()
                try:
                    outcome = await self._attempt(job, seconds - budget.spent_seconds)
                except TimeoutError:
                    log.warning("A job (%s) was stopped after %d s", lane.kind, seconds)
                    raise Refusal("took_too_long", seconds=seconds) from None
                finally:
                    elapsed = time.monotonic() - began
                    budget.spent_seconds += elapsed
                    self.queue.note_cost(lane, elapsed)
                if outcome:
                    # Unlike the time on the clock, this leaves out a new worker's start.
                    self.queue.note_cost(lane, outcome.seconds)
                    return outcome.result()
        raise InternalError("server_fault")

    async def _attempt(self, job: Callable[[], T], seconds: float) -> Outcome[T] | None:
        """None if the worker died."""
        self._check_open()
        worker = self._take_worker()
        asking = asyncio.get_running_loop().run_in_executor(self._threads, worker.ask, job)
        try:
            await asyncio.wait([asking], timeout=seconds)
        except asyncio.CancelledError:
            await asyncio.wait([asking], timeout=GRACE_SECONDS)
            raise
        finally:
            outcome = asking.result() if asking.done() and not asking.exception() else None
            if outcome and not outcome.is_bloated and self._limits.reuses_workers:
                self._idle.append(worker)
            else:
                self._kill(worker)
        self._check_open()
        if not asking.done():
            raise TimeoutError
        if asking.result() is None:
            _log_death(worker)
        return asking.result()

    def _take_worker(self) -> TaskWorker:
        while self._idle:
            worker = self._idle.pop()
            if worker.process.is_alive():
                return worker
            _log_death(worker)
            self._workers.remove(worker)
        worker = TaskWorker()
        self._workers.add(worker)
        return worker

    def _kill(self, worker: TaskWorker) -> None:
        if worker in self._workers:
            self._workers.remove(worker)
            worker.process.kill()
            self._threads.submit(worker.process.join)

    def _check_open(self) -> None:
        if self._closed:
            raise Unavailable("server_stopping")


def _log_death(worker: TaskWorker) -> None:
    log.error("A worker died with exit code %s, and is replaced", worker.process.exitcode)
