"""The one process that estimates chances of winning for the coach.

Numba takes about 150 MB in each process that loads it. So hints and reviews run in their pools
without it, and ask this process for the estimates.
"""

import asyncio
import multiprocessing
import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Client, Listener
from typing import Any, NamedTuple

from cobblekey.bots.estimates import Choice, Estimate, Estimator
from cobblekey.bots.registry import BOTS, estimator_for
from cobblekey.bots.warm_up import warm_up
from cobblekey.core.state import View
from cobblekey.server.workers.child_process import SPAWN, init_worker, start_process
from cobblekey.server.workers.compiler import Compiler
from cobblekey.server.workers.task_pool import WORKERS
from cobblekey.server.workers.task_worker import NICENESS, Outcome, run_pickled
from cobblekey.tables.logs import log

THREADS = 4 * WORKERS
"""More than both pools have workers, so that a hint never queues behind a review."""
POLL_SECONDS = 0.2


class RemoteEstimator(NamedTuple):
    """An ``Estimator`` for the server's workers, which inherit its key."""

    address: str

    def __call__(self, view: View, also: Sequence[Choice] = ()) -> list[Estimate] | None:
        try:
            with Client(self.address, authkey=_key()) as connection:
                connection.send(partial(_estimate, view, also))
                outcome: Outcome[list[Estimate] | None] = connection.recv()
        except (EOFError, OSError):
            # The process is being replaced, and the coach can do without.
            return None
        return outcome.result()


class EstimateProcess:
    def __init__(self, compiler: Compiler) -> None:
        self._compiler = compiler
        self._task: asyncio.Task[None] | None = None
        self.estimator: Estimator | None = None
        """None until the searches are compiled and loaded, so that no page waits for that."""

    def start(self) -> None:
        self._task = self._task or asyncio.create_task(self._keep_running())

    def close(self) -> None:
        if self._task:
            self._task.cancel()

    async def _keep_running(self) -> None:
        self._compiler.start()
        while self._compiler.is_running:
            await asyncio.sleep(POLL_SECONDS)
        while self._compiler.is_done and await self._run_once():
            pass

    async def _run_once(self) -> bool:
        """Run a process until it ends. False if it never got ready, since nor would the next."""
        # A socket's path or a pipe's name, as the platform needs, in a folder that we clear away.
        with Listener() as unused:
            address = str(unused.address)
        # The child's end stays open here too, so that its death does not read as a message.
        ready, child_end = SPAWN.Pipe(duplex=False)
        process = start_process(_serve, address, child_end)
        try:
            while process.is_alive():
                if ready.poll():
                    self.estimator = RemoteEstimator(address)
                await asyncio.sleep(POLL_SECONDS)
        finally:
            self.estimator = None
            process.kill()
        if process.exitcode:
            log.error("The coach's process died with exit code %s", process.exitcode)
        return ready.poll()


def _serve(address: str, ready: Any) -> None:
    init_worker(NICENESS)
    for game in BOTS:
        warm_up(game)
    threads = ThreadPoolExecutor(THREADS)
    with Listener(address, backlog=THREADS, authkey=_key()) as listener:
        ready.send(True)
        while True:
            # A worker is killed when its client leaves.
            with suppress(EOFError, ConnectionError):
                threads.submit(_answer, listener.accept())


def _answer(connection: Any) -> None:
    with connection, suppress(EOFError, OSError):
        outcome = run_pickled(connection.recv_bytes())
        connection.send(outcome)
        if outcome.is_bloated:
            os._exit(0)


def _estimate(view: View, also: Sequence[Choice]) -> list[Estimate] | None:
    estimator = estimator_for(view.game)
    return estimator(view, also) if estimator else None


def _key() -> bytes:
    return multiprocessing.current_process().authkey
