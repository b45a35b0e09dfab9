"""Bots and timers, with real tables and SQLite but no web framework and no worker process."""

import asyncio
import subprocess
import sys

import pytest

import cobblekey
from cobblekey.server.storage.database import open_database
from cobblekey.server.storage.store import Store
from cobblekey.server.storage.table_store import SqlTableStore
from cobblekey.tables import creation
from cobblekey.tables.creation import SeatSpec, TableSpec
from cobblekey.tables.metadata import Seat, TableSettings
from cobblekey.tables.registry import TableRegistry
from cobblekey.tables.scheduler import Scheduler
from cobblekey.tables.tokens import TokenRequest
from tests.server.positions import cobble


class InProcessBots:
    async def choose(self, level, view):
        return str(cobblekey.bot(level, seed=1).choose(view))


class BrokenBots:
    async def choose(self, level, view):
        return "no move at all"


@pytest.fixture
def host(tmp_path):
    """Runs a coroutine function, giving it a registry whose tables are scheduled."""

    async def run(engine, test, bots):
        store, scheduler = Store(engine), Scheduler(bots, bot_pause=0)
        try:
            async with asyncio.timeout(90):
                return await test(TableRegistry(SqlTableStore(store), scheduler.schedule))
        finally:
            await scheduler.close()
            await store.close()

    with open_database(str(tmp_path / "games.db")) as engine:
        yield lambda test, bots=None: asyncio.run(run(engine, test, bots or InProcessBots()))


async def until(table, condition):
    with table.subscribe() as subscription:
        while not condition(table.current):
            await subscription.get()
    return table.current


async def plant(registry, seats, **settings):
    request = TokenRequest(None, "")
    made = await creation.create_from_state(
        registry, cobble(), seats, TableSettings(**settings), request
    )
    return await registry.find(made["code"])


def test_bots_finish_a_game_and_a_new_registry_loads_the_same_one(host):
    async def play(registry):
        spec = TableSpec("codinca", [SeatSpec(bot="greedy")] * 2, {}, TableSettings())
        made = await creation.create_table(registry, spec, TokenRequest(None, ""))
        return await until(await registry.find(made["code"]), lambda now: now.status == "over")

    finished = host(play)
    loaded = host(lambda registry: registry.find(finished.code)).current
    assert (loaded.metadata, loaded.state) == (finished.metadata, finished.state)


def test_a_bot_that_gives_no_legal_move_passes(host):
    async def play(registry):
        table = await plant(registry, [Seat(bot="easy"), Seat("Ada")])
        return await until(table, lambda now: now.version > 1)

    assert [step["move"] for step in host(play, BrokenBots()).state.record()["moves"]] == ["pass"]


def test_a_person_whose_time_runs_out_passes_and_the_log_says_so(host):
    async def play(registry):
        table = await plant(registry, [Seat("Ada"), Seat("Bashir")], turn_seconds=0.01)
        return await until(table, lambda now: now.version > 1)

    snapshot = host(play)
    assert snapshot.state.record()["moves"][0]["move"] == "pass"
    assert snapshot.metadata.notes[0] == {"at": 0, "seat": 0, "kind": "late"}


def test_a_repeated_order_makes_one_table(host):
    async def order_twice(registry):
        spec = TableSpec("codinca", [SeatSpec("Ada"), SeatSpec()], {}, TableSettings())
        orders = (creation.create_table(registry, spec, TokenRequest("key", "")) for _ in "ab")
        return await asyncio.gather(*orders)

    first, second = host(order_twice)
    assert first == second
    assert [token is None for token in first["tokens"]] == [False, True]


def test_tables_and_the_practice_board_load_no_framework_or_compiled_library():
    program = """
import sys
import cobblekey.coach.practice, cobblekey.tables.creation, cobblekey.tables.scheduler
print(*{name.partition(".")[0] for name in sys.modules})
"""
    loaded = set(subprocess.check_output([sys.executable, "-c", program], text=True).split())
    assert "cobblekey" in loaded
    assert not loaded & {"fastapi", "starlette", "pydantic", "sqlalchemy", "orjson", "numpy"}
