"""Spreads games over this machine's cores or a Dask cluster, and returns them in order.

Only a window of games is in flight at once, so memory does not grow with their number.
"""

import logging
import os
import uuid
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from importlib import import_module

from cobblekey.core.errors import BadSetup, CobblekeyError, excerpt
from cobblekey.lab.extras import require
from cobblekey.lab.job import Job
from cobblekey.lab.results import Result
from cobblekey.lab.supervisor import Supervisor

WINDOW_PER_WORKER = 32
SECONDS_TO_CONNECT = 10
SECONDS_TO_WAIT_FOR_WORKER = 300

Results = Generator[Result, None, None]

# On a Dask worker: the supervisor of each run, whose processes last from task to task.
_supervisors: dict[str, Supervisor] = {}


def cores() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return len(usable(0)) if usable else os.cpu_count() or 1


def run(
    job: Job, numbers: range, workers: int | None = None, cluster: str | None = None
) -> Results:
    """The results of these games. Close it to stop early."""
    if cluster is None:
        return _locally(job, numbers, workers or cores())
    if workers is not None:
        raise BadSetup("lab_workers_and_cluster")
    require("distributed", "cluster")
    return _on_cluster(job, numbers, cluster)


def _in_order(
    submit: Callable[[int], Future[Result]], numbers: range, window: Callable[[], int]
) -> Iterator[Result]:
    in_flight: deque[Future[Result]] = deque()
    for number in numbers:
        in_flight.append(submit(number))
        while in_flight and len(in_flight) >= window():
            yield in_flight.popleft().result()
    while in_flight:
        yield in_flight.popleft().result()


def _locally(job: Job, numbers: range, workers: int) -> Results:
    supervisor = Supervisor(job)
    threads = ThreadPoolExecutor(workers)
    try:
        yield from _in_order(
            lambda number: threads.submit(supervisor.play, number),
            numbers,
            lambda: WINDOW_PER_WORKER * workers,
        )
    finally:
        supervisor.close()
        threads.shutdown(cancel_futures=True)


def _on_cluster(job: Job, numbers: range, address: str) -> Results:
    # By name, because Dask is an optional extra.
    distributed = import_module("distributed")
    name = uuid.uuid4().hex
    # Dask logs a traceback for each failure that is reported below.
    for logger in ("distributed", "distributed.client"):
        logging.getLogger(logger).setLevel(logging.CRITICAL)
    try:
        with distributed.Client(address, timeout=SECONDS_TO_CONNECT) as client:
            client.wait_for_workers(1, timeout=SECONDS_TO_WAIT_FOR_WORKER)
            window, asked = 0, 0

            def grown_window() -> int:
                # Workers may join at any time, so they are counted again after each window.
                nonlocal window, asked
                if asked >= window:
                    window = WINDOW_PER_WORKER * max(1, sum(client.nthreads().values()))
                    asked = 0
                asked += 1
                return window

            try:
                submit = partial(client.submit, _play_for, name, job, pure=False)
                yield from _in_order(submit, numbers, grown_window)
            finally:
                with suppress(Exception):
                    client.run(_close_supervisor, name, on_error="ignore")
    except CobblekeyError:
        raise
    except (Exception, CancelledError) as error:
        reason = excerpt(str(error) or type(error).__name__, 300)
        raise BadSetup("lab_cluster", address=excerpt(address, 200), reason=reason) from None


def _play_for(run_name: str, job: Job, number: int) -> Result:
    return _supervisors.setdefault(run_name, Supervisor(job)).play(number)


def _close_supervisor(run_name: str) -> None:
    if supervisor := _supervisors.pop(run_name, None):
        supervisor.close()
