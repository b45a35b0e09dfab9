import asyncio
import json
import time
import weakref
from functools import partial

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

import cobblekey
from cobblekey.games import GAMES
from cobblekey.server.storage import schema
from cobblekey.server.storage.database import open_database
from cobblekey.server.storage.schema import metadata
from cobblekey.server.storage.store import Store
from cobblekey.server.storage.table_store import SqlTableStore
from cobblekey.tables.creation import create_from_state
from cobblekey.tables.errors import AlreadyStored
from cobblekey.tables.metadata import Seat, TableSettings
from cobblekey.tables.ports import StoredTable
from cobblekey.tables.registry import TableRegistry
from cobblekey.tables.tokens import TokenRequest
from tests.server.harness import behind_its_back, heard, people, refusal, sql
from tests.server.positions import LOW, RIGHT_PLAY, WRONG_PLAY, cobble


@pytest.fixture
def engine(database):
    with open_database(database) as opened:
        yield opened


@pytest.fixture
def start_server(start_server, database):
    return partial(start_server, database=database)


def test_a_restart_resumes_every_table_as_each_seat_saw_it(start_server):
    server = start_server()
    tables = [server.table(game, people(4)) for game in GAMES]
    for table in tables * 6:
        table.play_any()
    waiting, stopped, voting = server.table(seats=[*people(2), {}]), server.table(), server.table()
    for table, seat in ((stopped, 0), (stopped, 1), (voting, 1)):
        table.ask("/stop", seat, {"agree": True})
    repeated = server.plant(cobble())
    repeated.play(0, RIGHT_PLAY)

    def seen():
        every = (*tables, waiting, stopped, voting)
        return [table.look(who) for table in every for who in (0, 1, None)]

    before = seen()
    server.restart()
    assert seen() == before
    assert refusal(repeated.send(0, RIGHT_PLAY, 1)) == (409, "already_applied")


def test_a_redeal_is_stored_and_so_does_not_depend_on_the_seed(start_server):
    position = {
        "game": "cobble",
        "to_move": 0,
        "scores": [0, 0],
        "actions": {f"C{number}": LOW for number in range(8)},
        "table": {},
        "hands": [["r7", "C0"], ["g7", "C1"]],
        "number_pile": [f"{colour}{value}" for colour in "bgry" for value in range(4)],
        "action_pile": [f"C{number}" for number in range(2, 8)],
    }
    server = start_server()
    table = server.plant(cobblekey.from_position(position))
    table.play(0, "pass")
    table.play(1, "pass")
    before = [table.look(seat) for seat in (0, 1)]
    assert "chance" in sql(server, "SELECT CAST(data AS TEXT) FROM changes WHERE version = 3")[0][0]
    server.kill()
    with behind_its_back(server) as connection:
        start = connection.scalar(sa.select(schema.tables.c.start))
        connection.execute(schema.tables.update().values(start=start | {"seed": "12345"}))
    server.start()
    assert [table.look(seat) for seat in (0, 1)] == before


@pytest.mark.faults
def test_a_failed_write_changes_nothing_and_play_goes_on_afterwards(start_server):
    server = start_server()
    table = server.plant(cobble())
    before = table.look(0)
    with table.live() as socket:
        heard(socket)
        with behind_its_back(server) as other:
            lock = "LOCK changes IN EXCLUSIVE MODE" if "://" in server.database else None
            other.exec_driver_sql(lock or "DELETE FROM changes")
            assert refusal(table.send(0, RIGHT_PLAY)) == (503, "storage_down")
            assert table.look(0) == before
        table.play(0, "pass", before["version"])
        assert heard(socket)["table"]["to_move"] == 1
    assert "lock" in server.output
    assert "g1" not in server.output


def test_a_table_catches_up_with_a_change_that_was_stored_but_not_confirmed(start_server):
    server = start_server()
    table = server.plant(cobble())
    table.look()
    vote = json.dumps({"seat": 1, "agree": True})
    sql(
        server, "INSERT INTO changes VALUES (:code, 2, 0, 'stop_vote', :v)", code=table.code, v=vote
    )
    assert refusal(table.send(0, "pass")) == (503, "storage_down")
    assert table.play(0, "pass")["stop_votes"] == [1]


@pytest.mark.faults
def test_a_damaged_table_stops_no_other_and_the_log_keeps_its_secrets(start_server):
    server = start_server()
    sound, *damaged = tables = [server.plant(cobble()) for _ in range(4)]
    for table in tables:
        table.play(0, RIGHT_PLAY)
        table.play_any()
    server.kill()
    # PostgreSQL keeps only well-formed JSON.
    bad = "[]" if "://" in server.database else "{"
    sql(server, "UPDATE tables SET start = :bad WHERE code = :code", bad=bad, code=damaged[0].code)
    sql(server, "DELETE FROM changes WHERE code = :code AND version = 2", code=damaged[1].code)
    where = "WHERE code = :code AND version = 2"
    [[data]] = sql(server, f"SELECT CAST(data AS TEXT) FROM changes {where}", code=damaged[2].code)
    forged = data.replace(RIGHT_PLAY, WRONG_PLAY)
    sql(server, f"UPDATE changes SET data = :data {where}", data=forged, code=damaged[2].code)
    sql(server, "UPDATE tables SET awake = TRUE")
    server.start()
    for table in damaged:
        assert refusal(table.ask("", 0)) == (500, "table_damaged")
        assert table.code in server.output
    assert sound.play_any()["version"] == 4
    for secret in ("Ada", "=r7", "red 7", *(table.tokens[0] for table in tables)):
        assert secret not in server.output


def test_the_migrations_build_the_schema_on_a_durable_database(engine):
    with engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
        settings = {
            "sqlite": {"PRAGMA journal_mode": "wal", "PRAGMA synchronous": 2},
            "postgresql": {"SHOW synchronous_commit": "on"},
        }
        for setting, value in settings[engine.dialect.name].items():
            assert connection.exec_driver_sql(setting).scalar() == value


def test_writes_share_commits_and_a_repeated_version_fails_alone(engine):
    commits, codes = [], [f"TABLE{number}" for number in range(50)]
    sa.event.listen(engine, "commit", commits.append)

    async def write():
        store = Store(engine)
        tables, empty = SqlTableStore(store), StoredTable({"classroom": None}, {})
        await asyncio.gather(*(tables.add_table(c, empty, None, False) for c in codes))
        assert len(commits) == 1
        writes = [tables.add_event(code, 2, {"type": "move"}, None) for code in [*codes, codes[0]]]
        results = await asyncio.gather(*writes, return_exceptions=True)
        await store.close()
        return results

    *stored, repeated = asyncio.run(write())
    assert stored == [None] * 50
    assert isinstance(repeated, AlreadyStored)


def test_idle_and_finished_tables_leave_memory_unless_in_use(engine):
    async def check():
        store = Store(engine)
        registry = TableRegistry(SqlTableStore(store))

        async def make(state):
            seats, request = [Seat("Ada"), Seat("Bashir")], TokenRequest(None, "")
            made = await create_from_state(registry, state, seats, TableSettings(), request)
            return await registry.find(made["code"])

        state = cobblekey.new_game("codinca")
        idle, finished = weakref.ref(await make(state)), weakref.ref(await make(state.stop()))
        in_use, code = await make(state), idle().code
        registry.evict(idle_since=time.monotonic() - 300)
        assert (idle() is None, finished() is None) == (False, True)
        registry.evict(idle_since=time.monotonic())
        assert idle() is None
        assert await registry.find(in_use.code) is in_use
        assert (await registry.find(code)).current.state == state
        await store.close()

    asyncio.run(check())
