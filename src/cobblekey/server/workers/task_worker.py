"""One process of a task pool: it is sent a function, and sends back what came of it."""

import pickle
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Generic, TypeVar

from cobblekey.core.errors import CobblekeyError
from cobblekey.server.workers.child_process import SPAWN, init_worker, start_process
from cobblekey.tables.errors import InternalError
from cobblekey.tables.logs import describe, log

T = TypeVar("T")

NICENESS = 10
MAX_BLOCKS = 1_000_000
"""About 100 MB of Python objects. A worker whose caches pass it is replaced."""


class Outcome(Generic[T]):
    """A job's value or its refusal, and the CPU time that it took."""

    def __init__(self, job: Callable[[], T]) -> None:
        began = time.process_time()
        self._refusal: CobblekeyError | None = None
        self._bug: str | None = None
        try:
            self._value = job()
        except CobblekeyError as refusal:
            self._refusal = refusal
        except Exception as error:
            self._bug = describe(error)
        self.seconds = time.process_time() - began
        self.is_bloated = sys.getallocatedblocks() > MAX_BLOCKS

    def result(self) -> T:
        if self._bug:
            log.error("A job failed: %s", self._bug)
            raise InternalError("server_fault")
        if self._refusal:
            raise self._refusal
        return self._value


class TaskWorker:
    def __init__(self) -> None:
        self._pipe, child_end = SPAWN.Pipe()
        self.process = start_process(_work, child_end)
        child_end.close()

    def ask(self, job: Callable[[], T]) -> Outcome[T] | None:
        """It blocks, and returns None if the process has died."""
        try:
            self._pipe.send(job)
            outcome: Outcome[T] = self._pipe.recv()
        except (EOFError, OSError):
            self.process.join(1)
            return None
        return outcome


def _work(pipe: Any) -> None:
    init_worker(NICENESS)
    with suppress(EOFError, OSError):
        while True:
            pipe.send(run_pickled(pipe.recv_bytes()))


def run_pickled(pickled: bytes) -> Outcome[object]:
    return Outcome(lambda: pickle.loads(pickled)())
