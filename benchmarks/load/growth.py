"""What a class costs after 40 lessons and after 400."""

import asyncio
import statistics
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

import psutil

from benchmarks.figures import Report
from benchmarks.load import class_history, rig, school
from benchmarks.load.class_history import History

FEW, MANY = 40, 400
STARTS = 3
POLLS = 300
CLASSES = 5
TABLES = 12
GAP_SECONDS = 0.05
MAX_MEGABYTES = 400
MAX_CROWD_COST = 2
FLAT = 1.25
"""The most that noise has been allowed to add to a cost that should not grow."""
ONE, CROWD = "Loading, for one pupil", "Loading, for thirty at once"
POLL, DASHBOARD = "A pupil's poll", "The dashboard"
REPORTS = {
    "The report": "/report",
    "Its misreadings": "/misreadings",
    "CSV": "/report.csv",
    "xlsx": "/report.xlsx",
    "CSV, a row for each pupil": "/report.csv?rows=pupils",
    "The pupils' printed pages": "/pupil-pages",
}
METHOD = f"""
A class of 30 pupils, with a timed round and 600 tries on three concepts in each lesson. Costs are
the CPU time of the server and its workers, and the least of {STARTS} starts. Loading is the first
request for the class after a start. The server and its workers have first served a class of one
lesson, so no figure includes importing code. Each report is timed when it is asked for again, and
by then the server has each pupil's diagnosis in its cache.

For the second table, other tables play 20 moves a second while the class of {MANY} lessons is
loaded by thirty pupils and then asked for its report, pages and exports. The memory is that of the
server and its workers, after each of five classes of {FEW} lessons has had the same.
"""


def _cpu(server: rig.Server) -> float:
    """A worker that has exited counts in its parent's ``children_`` times."""
    own = server.process.cpu_times()
    total = own.user + own.system + own.children_user + own.children_system
    for worker in server.process.children():
        with suppress(psutil.NoSuchProcess):
            total += sum(worker.cpu_times()[:2])
    return total


async def _cost(server: rig.Server, work: Callable[[], Awaitable[object]], times: int = 1) -> float:
    before = _cpu(server)
    for _ in range(times):
        await work()
    return (_cpu(server) - before) / times


async def _arrive(server: rig.Server, history: History, pupils: int) -> None:
    path = f"/api/classes/{history.code}/me"
    await asyncio.gather(*(rig.Caller(server.port).send(path, t) for t in history.tokens[:pupils]))


def _teacher(server: rig.Server, history: History, path: str) -> Callable[[], Awaitable[bytes]]:
    return partial(rig.Caller(server.port).send, f"/api/classes/{history.code}{path}", history.key)


async def _everything(server: rig.Server, history: History) -> None:
    await _arrive(server, history, class_history.PUPILS)
    for path in REPORTS.values():
        await _teacher(server, history, path)()


async def _costs(server: rig.Server, history: History, crowd: bool) -> dict[str, float]:
    if crowd:
        return {CROWD: await _cost(server, partial(_arrive, server, history, class_history.PUPILS))}
    costs = {ONE: await _cost(server, partial(_arrive, server, history, 1))}
    for name, path in REPORTS.items():
        # A worker's first job imports code and fills caches, which would favour the second class.
        await _teacher(server, history, path)()
        # The system counts CPU time in hundredths of a second, so quick work is repeated.
        times = 1 if name == "xlsx" else 5
        costs[name] = await _cost(server, _teacher(server, history, path), times)
    poll = partial(rig.Caller(server.port).send, f"/api/classes/{history.code}/me")
    costs[POLL] = await _cost(server, partial(poll, history.tokens[0]), POLLS)
    costs[DASHBOARD] = await _cost(server, _teacher(server, history, "/dashboard"), POLLS)
    return costs


def _least_costs(database: Path, warm_up: History, histories: Sequence[History]) -> list[dict]:
    """The sizes take turns within a start, so that a busy moment favours neither."""
    least: list[dict[str, float]] = [{} for _ in histories]
    for crowd in [False, True] * STARTS:
        with rig.serving(rig.cobblekey_on(database)) as server:
            asyncio.run(_everything(server, warm_up))
            for history, known in zip(histories, least, strict=True):
                for name, cost in asyncio.run(_costs(server, history, crowd)).items():
                    known[name] = min(cost, known.get(name, cost))
    return least


async def _waits(server: rig.Server, tables: list[rig.Planted], work: Awaitable) -> list[float]:
    """Play through ``tables``, using them up, until the work is done."""
    working, waits = asyncio.ensure_future(work), []
    while not working.done():
        table = tables.pop()
        listeners = await rig.sit(server, table)
        for version, (seat, move) in enumerate(table.moves, 1):
            if not working.done():
                waits.append(await rig.timed_move(listeners, seat, version, move))
                await asyncio.sleep(GAP_SECONDS)
        await asyncio.gather(*(listener.close() for listener in listeners))
    await working
    return waits


async def _beside(
    server: rig.Server, tables: list[rig.Planted], history: History
) -> dict[str, list[float]]:
    for _ in range(3):
        await _waits(server, tables, asyncio.sleep(1))
    began = time.monotonic()
    busy = await _waits(server, tables, _everything(server, history))
    quiet = await _waits(server, tables, asyncio.sleep(time.monotonic() - began))
    return {"alone": quiet, "beside the class": busy}


def measure(report: Report, folder: Path) -> None:
    database = folder / "growth.db"
    warm_up, many = (class_history.plant(database, count) for count in (1, MANY))
    classes = [class_history.plant(database, FEW) for _ in range(CLASSES)]
    tables = rig.plant(database, school.mixed(TABLES) * 10)
    with report.section("load-growth", METHOD) as section:
        small, large = _least_costs(database, warm_up, [classes[0], many])
        section.table("Cost", f"{FEW} lessons", f"{MANY} lessons", "Ratio")
        for name in (ONE, CROWD, *REPORTS, POLL, DASHBOARD):
            ratio = large[name] / small[name]
            costs = (f"{1000 * each[name]:,.1f} ms" for each in (small, large))
            section.row(name, *costs, f"{ratio:.1f} ×")
            limit = FLAT if name in (POLL, DASHBOARD) else MANY / FEW
            report.require(ratio <= limit, f"growth, {name}: over {limit} ×")
        crowd = [each[CROWD] / each[ONE] for each in (small, large)]
        section.row("Thirty pupils against one", *(f"{ratio:.1f} ×" for ratio in crowd), "")
        report.require(max(crowd) <= MAX_CROWD_COST, "growth: thirty pupils cost over twice one")

        with rig.serving(rig.cobblekey_on(database)) as server:
            for history in classes:
                asyncio.run(_everything(server, history))
            megabytes = server.megabytes()
            waits = asyncio.run(_beside(server, tables, many))
        section.table("A move at another table", "Median", "99th percentile", "Longest")
        for name, each in waits.items():
            times = 1000 * statistics.median(each), rig.percentile(each, 0.99), 1000 * max(each)
            section.row(name, *(f"{wait:.1f} ms" for wait in times))
        quiet, busy = (rig.percentile(each, 0.99) for each in waits.values())
        report.require(busy <= school.MAX_SLOWDOWN * quiet, "growth: another table was held up")

        section.table("Classes", "Memory")
        section.row(f"{CLASSES} of {FEW} lessons", f"{megabytes:.0f} MB")
        report.require(megabytes < MAX_MEGABYTES, f"growth: over {MAX_MEGABYTES} MB")
