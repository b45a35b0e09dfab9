"""A whole school at once: 500 tables and 2,000 sockets, with a move every five seconds at each."""

import asyncio
import random
import statistics
import time
from itertools import cycle, islice
from pathlib import Path

from benchmarks.figures import Report
from benchmarks.load import rig
from cobblekey import State
from cobblekey.games import GAMES

TABLES = 500
SEATS = 4
GAP_SECONDS = 5
MOVES = 18
ALONE_MOVES = 300
ALONE_GAP = 0.1
MAX_MEGABYTES = 400
MAX_SLOWDOWN = 10
STORED = (1000, 10_000)
LATENCY_TITLES = ("Moves", "99th percentile", "Alone", "Ratio", "Memory")
METHOD = """
Tables of all three games, with four sockets each and a move every 5 s. A wait runs from sending a
move until the table's last socket has it. "Alone" is the 99th percentile of one such table at a
time. Any error ends the run.
"""
STORED_METHOD = "Start-up, and one table at a time, with that many finished games in the database."


def mixed(count: int) -> list[rig.Script]:
    return [rig.script(game, SEATS, seed) for seed, game in zip(range(count), cycle(GAMES))]


async def _play(
    table: rig.Planted, listeners: list[rig.Listener], gap: float, first: float
) -> list[float]:
    due = time.monotonic() + first
    waits = []
    for version, (seat, move) in enumerate(table.moves[:MOVES], 1):
        await asyncio.sleep(due - time.monotonic())
        due += gap
        waits.append(await rig.timed_move(listeners, seat, version, move))
    return waits


async def _alone(server: rig.Server, tables: list[rig.Planted]) -> list[float]:
    waits = []
    for table in tables:
        listeners = await rig.sit(server, table)
        waits += await _play(table, listeners, ALONE_GAP, ALONE_GAP)
        await asyncio.gather(*(listener.close() for listener in listeners))
    return waits


def alone(folder: Path, name: str, stored: int = 0) -> tuple[list[float], float]:
    """The waits at one table at a time, after a warm-up game of each kind, and the start-up."""
    database = folder / f"{name}.db"
    scripts = mixed(len(GAMES) + ALONE_MOVES // MOVES + 1)
    finished = [each._replace(state=played(each)) for each in scripts] if stored else []
    for _ in range(stored // 1000):
        rig.plant(database, list(islice(cycle(finished), 1000)))
    tables = rig.plant(database, scripts)
    with rig.serving(rig.cobblekey_on(database)) as server:
        asyncio.run(_alone(server, tables[: len(GAMES)]))
        return asyncio.run(_alone(server, tables[len(GAMES) :])), server.start_seconds


def played(script: rig.Script) -> State:
    state = script.state
    for _, move in script.moves:
        state = state.play(move)
    return state


async def _together(server: rig.Server, tables: list[rig.Planted]) -> tuple[list[float], float]:
    rng = random.Random(1)
    seated = [await rig.sit(server, table) for table in tables]
    games = (
        _play(table, listeners, GAP_SECONDS, rng.uniform(0, GAP_SECONDS))
        for table, listeners in zip(tables, seated, strict=True)
    )
    waits = [wait for each in await asyncio.gather(*games) for wait in each]
    return waits, server.megabytes()


def latency_cells(moves: int, slowest: float, usual: float, megabytes: float) -> list[str]:
    """A row under ``LATENCY_TITLES``, from times in milliseconds."""
    times = [f"{slowest:.1f} ms", f"{usual:.1f} ms", f"{slowest / usual:.1f} ×"]
    return [f"{moves:,}", *times, f"{megabytes:.0f} MB"]


def measure(report: Report, folder: Path) -> None:
    with report.section("load-school", METHOD) as section:
        usual = rig.percentile(alone(folder, "alone")[0], 0.99)
        tables = rig.plant(folder / "school.db", mixed(TABLES))
        with rig.serving(rig.cobblekey_on(folder / "school.db")) as server:
            waits, megabytes = asyncio.run(_together(server, tables))
        slowest = rig.percentile(waits, 0.99)
        section.table("Tables", *LATENCY_TITLES)
        section.row(TABLES, *latency_cells(len(waits), slowest, usual, megabytes))
    report.require(megabytes < MAX_MEGABYTES, f"school: over {MAX_MEGABYTES} MB")
    report.require(slowest <= MAX_SLOWDOWN * usual, f"school: over {MAX_SLOWDOWN} × slower")


def measure_stored(report: Report, folder: Path) -> None:
    times = []
    with report.section("load-stored", STORED_METHOD) as section:
        section.table("Stored games", "Start-up", "Median move")
        for count in STORED:
            waits, start_seconds = alone(folder, f"stored-{count}", count)
            move_seconds = statistics.median(waits)
            times.append((start_seconds, move_seconds))
            section.row(f"{count:,}", f"{start_seconds:.2f} s", f"{1000 * move_seconds:.1f} ms")
    # Anything that read the old games would take several times as long.
    constant = all(many < 1.5 * few for few, many in zip(*times, strict=True))
    report.require(constant, "stored: old games slow the server down")
