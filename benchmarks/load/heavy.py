"""One table's waits while 30 clients ask for each kind of heavy work."""

import asyncio
import multiprocessing
import time
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from benchmarks.figures import Report
from benchmarks.load import heavy_clients, lesson, rig, school

TABLES = 18
GAP_SECONDS = 0.05
SECONDS = TABLES * school.MOVES * GAP_SECONDS
REVIEWED = 6
MAX_IDLE_SECONDS = 10
METHOD = """
For 16 s, 30 clients ask for one kind of work, give up after 1 to 8 s, and ask again a second later.
They run at the workers' low priority, and every deck is new to the server. The last row has 30
clients for each kind, all together. Meanwhile tables of all three games play one after another,
with four sockets each and 20 moves a second, and their waits are measured as for the school.

The requests' ends are counted as answered, refused as busy, and left by the client. The memory is
the peak, with the workers. "Idle after" runs from the last client leaving until the server and its
workers stop computing.
"""


class Result(NamedTuple):
    slowest: float
    ends: Counter[str]
    megabytes: float
    idle_seconds: float


async def _play(server: rig.Server, tables: Sequence[rig.Planted], began: asyncio.Event) -> float:
    """The 99th percentile of the waits that begin while the clients are at work."""
    seated = [await rig.sit(server, table) for table in tables]
    began.set()
    waits = []
    due = time.monotonic()
    until = due + SECONDS
    for table, listeners in zip(tables, seated, strict=True):
        for version, (seat, move) in enumerate(table.moves[: school.MOVES], 1):
            due += GAP_SECONDS
            await asyncio.sleep(due - time.monotonic())
            if time.monotonic() < until:
                waits.append(await rig.timed_move(listeners, seat, version, move))
    await asyncio.gather(*(listener.close() for listeners in seated for listener in listeners))
    return rig.percentile(waits, 0.99)


async def _under_load(
    server: rig.Server,
    tables: Sequence[rig.Planted],
    clients: Executor,
    loads: Sequence[str],
    finished: Sequence[str],
) -> Result:
    began = asyncio.Event()
    playing = asyncio.create_task(_play(server, tables, began))
    await began.wait()
    asking = asyncio.wrap_future(
        clients.submit(heavy_clients.run, server.port, loads, finished, SECONDS)
    )
    megabytes = 0.0
    while not (playing.done() and asking.done()):
        megabytes = max(megabytes, await asyncio.to_thread(server.megabytes))
        await asyncio.wait([playing, asking], timeout=0.5)
    return Result(await playing, await asking, megabytes, _seconds_until_idle(server))


def _seconds_until_idle(server: rig.Server) -> float:
    def cpu() -> dict[int, float]:
        used = {}
        for process in [server.process, *server.process.children()]:
            with suppress(psutil.NoSuchProcess):
                used[process.pid] = sum(process.cpu_times()[:2])
        return used

    began = time.monotonic()
    while True:
        waited, before = time.monotonic() - began, cpu()
        time.sleep(0.5)
        if sum(used - before.get(pid, 0) for pid, used in cpu().items()) < 0.03:
            return waited


def measure(report: Report, folder: Path) -> None:
    rows = {name: [name] for name in heavy_clients.LOADS} | {"all": list(heavy_clients.LOADS)}
    database, scripts = folder / "heavy.db", school.mixed(TABLES)
    games = [each._replace(state=school.played(each)) for each in scripts[:REVIEWED]]
    # The clients have a process of their own, so that they delay no measurement.
    clients = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))
    clients.submit(heavy_clients.prepare).result()
    plans = [
        (rig.plant(database, scripts), [table.code for table in rig.plant(database, games)])
        for _ in range(len(rows) + 2)
    ]
    with (
        report.section("load-heavy", METHOD) as section,
        rig.serving(rig.cobblekey_on(database)) as server,
        clients,
    ):

        def run(loads: Sequence[str]) -> Result:
            tables, finished = plans.pop()
            return asyncio.run(_under_load(server, tables, clients, loads, finished))

        run([])
        quiet = run([])
        titles = "Answered", "Busy", "Left", "99th percentile", "Ratio", "Memory", "Idle after"
        section.table("Load", *titles)
        section.row("none", *_cells(quiet, quiet))
        for name, loads in rows.items():
            result = run(loads)
            section.row(name, *_cells(result, quiet))
            _require(report, name, result, quiet)


def _cells(result: Result, quiet: Result) -> list[str]:
    return [
        *(f"{result.ends[end]:,}" for end in ("answered", "busy", "left")),
        f"{result.slowest:.1f} ms",
        f"{result.slowest / quiet.slowest:.1f} ×",
        f"{result.megabytes:.0f} MB",
        f"{result.idle_seconds:.1f} s",
    ]


def _require(report: Report, name: str, result: Result, quiet: Result) -> None:
    limits = {
        f"{school.MAX_SLOWDOWN} × slower": result.slowest <= school.MAX_SLOWDOWN * quiet.slowest,
        f"{lesson.MAX_MEGABYTES} MB": result.megabytes < lesson.MAX_MEGABYTES,
        f"{MAX_IDLE_SECONDS} s of work for nobody": result.idle_seconds <= MAX_IDLE_SECONDS,
    }
    for limit, holds in limits.items():
        report.require(holds, f"heavy, {name}: over {limit}")
