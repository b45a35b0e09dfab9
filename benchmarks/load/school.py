"""A whole school at once: 500 tables and 2,000 sockets, with a move every five seconds at each."""

import asyncio
import random
import statistics
import time
from itertools import cycle, islice
from pathlib import Path

from benchmarks.load import rig
from cobblekey import State
from cobblekey.games import GAMES

TABLES, SEATS = 500, 4
GAP_SECONDS, MOVES = 5, 18
ALONE_MOVES, ALONE_GAP = 300, 0.1
MAX_MEGABYTES, MAX_SLOWING = 400, 10
STORED = (1000, 10_000)


def mixed(count: int) -> list[rig.Script]:
    return [rig.script(game, SEATS, seed) for seed, game in zip(range(count), cycle(GAMES))]


async def _play(
    table: rig.Planted, listeners: list[rig.Listener], gap: float, first: float
) -> list[float]:
    due, waits = time.monotonic() + first, []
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
    rng, seated = random.Random(1), [await rig.sit(server, table) for table in tables]
    games = (
        _play(table, listeners, GAP_SECONDS, rng.uniform(0, GAP_SECONDS))
        for table, listeners in zip(tables, seated, strict=True)
    )
    waits = [wait for each in await asyncio.gather(*games) for wait in each]
    return waits, server.megabytes()


def measure(folder: Path) -> bool:
    usual = rig.percentile(alone(folder, "alone")[0], 0.99)
    tables = rig.plant(folder / "school.db", mixed(TABLES))
    with rig.serving(rig.cobblekey_on(folder / "school.db")) as server:
        waits, megabytes = asyncio.run(_together(server, tables))
    slowest = rig.percentile(waits, 0.99)
    size = f"{TABLES} tables, {TABLES * SEATS} sockets"
    print(f"{size}: {len(waits)} moves, no errors, {megabytes:.0f} MB")
    print(
        f"  99th percentile {slowest:.1f} ms, against {usual:.1f} ms alone: {slowest / usual:.1f} x"
    )
    return megabytes < MAX_MEGABYTES and slowest <= MAX_SLOWING * usual


def measure_stored(folder: Path) -> bool:
    figures = []
    for count in STORED:
        waits, start_seconds = alone(folder, f"stored-{count}", count)
        figures.append((start_seconds, move := 1000 * statistics.median(waits)))
        print(f"{count} stored games: start-up {start_seconds:.2f} s, median move {move:.2f} ms")
    # Anything that read the old games would take several times as long.
    return all(many < 1.5 * few for few, many in zip(*figures, strict=True))
