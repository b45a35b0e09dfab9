"""A lesson: 30 pupils, each against `hard` bots, taking hints and reading reviews."""

import asyncio
import json
import random
import time
from pathlib import Path

from benchmarks.figures import Report
from benchmarks.load import rig, school

PUPILS = 30
SECONDS = 120
THINKING = (2, 8)
HINT_ODDS = 0.3
REVIEW_ODDS = 0.05
MAX_MEGABYTES = 1024
METHOD = """
For two minutes each pupil plays at a table of `hard` bots, with a hint on 30% of their moves and a
whole review on 5%. Waits are measured as for the school, and the memory includes the workers.
"""


async def _pupil(server: rig.Server, number: int, finished: str, waits: list[float]) -> None:
    rng = random.Random(number)
    caller = rig.Caller(server.port)
    until = time.monotonic() + SECONDS
    game, players = [("cobble", 2), ("league", 4), ("codinca", 2)][number % 3]
    seats = [{"name": f"Pupil {number}"}, *[{"bot": "hard"}] * (players - 1)]
    while time.monotonic() < until:
        made = await caller.ask("/api/tables", None, {"game": game, "seats": seats})
        code, token = made["code"], made["tokens"][0]
        path = f"/api/tables/{code}"
        listener = await rig.Listener.open(server.port, code, token)
        while time.monotonic() < until:
            table = json.loads(listener.text)["table"]
            if table["is_over"]:
                break
            if table["to_move"] != 0:
                await listener.reach(table["version"] + 1)
                continue
            await asyncio.sleep(rng.uniform(*THINKING))
            if rng.random() < HINT_ODDS:
                await caller.ask(f"{path}/hint", token, {"step": 3})
            if rng.random() < REVIEW_ODDS:
                await _review(caller, finished)
            table = await caller.ask(path, token)
            move = rng.choice(table["legal"])
            waits.append(await rig.timed_move([listener], 0, table["version"], move))


async def _review(caller: rig.Caller, code: str) -> None:
    done, total = 0, 1
    while done < total:
        part = await caller.ask(f"/api/tables/{code}/review?turn={done}")
        done, total = done + len(part["turns"]), part["total"]


async def _lesson(server: rig.Server, finished: list[str]) -> tuple[list[float], float]:
    waits = []
    megabytes = 0.0
    pupils = asyncio.gather(*(_pupil(server, n, finished[n], waits) for n in range(PUPILS)))
    while not pupils.done():
        megabytes = max(megabytes, await asyncio.to_thread(server.megabytes))
        await asyncio.wait([pupils], timeout=2)
    await pupils
    return waits, megabytes


def measure(report: Report, folder: Path) -> None:
    with report.section("load-lesson", METHOD) as section:
        usual = rig.percentile(school.alone(folder, "before-lesson")[0], 0.99)
        games = [each._replace(state=school.played(each)) for each in school.mixed(PUPILS)]
        finished = [table.code for table in rig.plant(folder / "lesson.db", games)]
        with rig.serving(rig.cobblekey_on(folder / "lesson.db")) as server:
            waits, megabytes = asyncio.run(_lesson(server, finished))
        slowest = rig.percentile(waits, 0.99)
        section.table("Pupils", *school.LATENCY_TITLES)
        section.row(PUPILS, *school.latency_cells(len(waits), slowest, usual, megabytes))
    report.require(megabytes < MAX_MEGABYTES, f"lesson: over {MAX_MEGABYTES} MB")
    limit = school.MAX_SLOWDOWN
    report.require(slowest <= limit * usual, f"lesson: over {limit} × slower")
