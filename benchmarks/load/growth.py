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
MIN_SECONDS = 0.5
"""The system counts CPU time in hundredths of a second, so quicker work is repeated."""
CLASSES = 5
TABLES = 12
GAP_SECONDS = 0.05
MAX_MEGABYTES = 400
MAX_CROWD_COST = 2
MAX_FIRST_SECONDS = 5
FLAT = 1.25
"""The most that noise has been allowed to add to a cost that should not grow."""
ONE, CROWD = "Loading, for one pupil", "Loading, for thirty at once"
FIRST = "The misreadings, first asked"
POLL, DASHBOARD = "A pupil's poll", "The dashboard"
REPORTS = {
    "The report": "/report",
    "The misreadings, asked again": "/misreadings",
    "CSV": "/report.csv",
    "xlsx": "/report.xlsx",
    "CSV, a row for each pupil": "/report.csv?rows=pupils",
    "The pupils' printed pages": "/pupil-pages",
    "Suggested groups": "/groups/suggestion",
}
METHOD = f"""
A class of 30 pupils takes the ready lessons over and over, two a week. Each has its plan, a timed
round, writing and homework. Every fourth has its check-up, so that they average
{{tries:.0f}} tries. With one in each they would have over twice that. Plays are random runs, and
six simulated pupils' check-ups stand for the class's. No lesson is on during the measurements.

Costs are the CPU time of the server and its workers, and the least of {STARTS} starts. Loading is
the first request for the class, once the server has loaded a class of one lesson. The misreadings
are first asked of a server with no worker, so that figure includes starting one, compiling the
cards and diagnosing every pupil. The printed pages, the row for each pupil and the suggested groups
use the same diagnoses, so whichever is asked for first pays that much more. The other reports are
timed after that, and after the class of one lesson has had each.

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


async def _cost(
    server: rig.Server, work: Callable[[], Awaitable[object]], seconds: float = 0
) -> float:
    """The mean CPU time of the work, which is repeated until it has taken ``seconds``."""
    before, spent, times = _cpu(server), 0.0, 0
    while not times or spent < seconds:
        await work()
        spent, times = _cpu(server) - before, times + 1
    return spent / times


async def _arrive(server: rig.Server, history: History, pupils: int) -> None:
    path = f"/api/classes/{history.code}/me"
    await asyncio.gather(*(rig.Caller(server.port).send(path, t) for t in history.tokens[:pupils]))


def _teacher(server: rig.Server, history: History, path: str) -> Callable[[], Awaitable[bytes]]:
    return partial(rig.Caller(server.port).send, f"/api/classes/{history.code}{path}", history.key)


async def _everything(server: rig.Server, history: History) -> None:
    await _arrive(server, history, class_history.PUPILS)
    for path in REPORTS.values():
        await _teacher(server, history, path)()


async def _first_costs(server: rig.Server, warm_up: History, history: History) -> dict[str, float]:
    await _arrive(server, warm_up, 1)
    return {
        CROWD: await _cost(server, partial(_arrive, server, history, class_history.PUPILS)),
        FIRST: await _cost(server, _teacher(server, history, "/misreadings")),
    }


async def _later_costs(server: rig.Server, warm_up: History, history: History) -> dict[str, float]:
    await _arrive(server, warm_up, 1)
    costs = {ONE: await _cost(server, partial(_arrive, server, history, 1))}
    await _teacher(server, history, "/misreadings")()
    await _everything(server, warm_up)
    requests = {name: _teacher(server, history, path) for name, path in REPORTS.items()}
    requests[DASHBOARD] = _teacher(server, history, "/dashboard")
    path = f"/api/classes/{history.code}/me"
    requests[POLL] = partial(rig.Caller(server.port).send, path, history.tokens[0])
    for name, request in requests.items():
        costs[name] = await _cost(server, request, MIN_SECONDS)
    return costs


def _least_costs(database: Path, warm_up: History, histories: Sequence[History]) -> list[dict]:
    """The sizes take turns, so that a busy moment favours neither. Each has a server of its own."""
    least: list[dict[str, float]] = [{} for _ in histories]
    for costs in [_first_costs, _later_costs] * STARTS:
        for history, known in zip(histories, least, strict=True):
            with rig.serving(rig.cobblekey_on(database)) as server:
                for name, cost in asyncio.run(costs(server, warm_up, history)).items():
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
    with report.section("load-growth", METHOD.format(tries=many.tries / MANY)) as section:
        small, large = _least_costs(database, warm_up, [classes[0], many])
        section.table("Cost", f"{FEW} lessons", f"{MANY} lessons", "Ratio")
        for name in (ONE, CROWD, FIRST, *REPORTS, POLL, DASHBOARD):
            ratio = large[name] / small[name]
            costs = (f"{1000 * each[name]:,.1f} ms" for each in (small, large))
            section.row(name, *costs, f"{ratio:.1f} ×")
            limit = FLAT if name in (POLL, DASHBOARD) else MANY / FEW
            report.require(ratio <= limit, f"growth, {name}: over {limit} ×")
        crowd = [each[CROWD] / each[ONE] for each in (small, large)]
        section.row("Thirty pupils against one", *(f"{ratio:.1f} ×" for ratio in crowd), "")
        report.require(max(crowd) <= MAX_CROWD_COST, "growth: thirty pupils cost over twice one")
        first = max(small[FIRST], large[FIRST])
        report.require(first <= MAX_FIRST_SECONDS, f"growth, {FIRST}: over {MAX_FIRST_SECONDS} s")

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
