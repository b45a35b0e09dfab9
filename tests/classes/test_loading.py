"""A class with a history: it is loaded once, whole, and its report lets other work through."""

import asyncio
import io

import openpyxl
import pytest
import sqlalchemy as sa

from benchmarks.load import class_history
from cobblekey.decks import sheets
from cobblekey.server.classes import export
from cobblekey.server.classes.registry import ClassRegistry
from cobblekey.server.classes.report import report
from cobblekey.server.storage.class_store import PAGE_EVENTS, ClassStore
from cobblekey.server.storage.database import open_database
from cobblekey.server.storage.store import Store
from cobblekey.server.storage.table_store import SqlTableStore
from cobblekey.tables.registry import TableRegistry

LESSONS = 3


@pytest.fixture
def stored(tmp_path):
    history = class_history.plant(tmp_path / "games.db", LESSONS)
    with open_database(str(tmp_path / "games.db")) as engine:
        yield engine, history


def test_thirty_who_ask_share_one_load_though_the_first_leaves(stored):
    engine, history = stored
    statements = []
    sa.event.listen(engine, "before_cursor_execute", lambda *facts: statements.append(facts[2]))

    async def arrive():
        store = Store(engine)
        classes = ClassRegistry(ClassStore(store), TableRegistry(SqlTableStore(store)))
        first, *others = (asyncio.create_task(classes.find(history.code)) for _ in range(30))
        await asyncio.sleep(0)
        first.cancel()
        rooms = await asyncio.gather(*others)
        await store.close()
        return rooms

    [room] = set(asyncio.run(arrive()))
    pages = sum("FROM class_events" in statement for statement in statements)
    assert 2 < pages <= room.state.event_count // PAGE_EVENTS + 2
    lessons = asyncio.run(report(room.state, None))["lessons"]
    tries = [sum(tally["tries"] for tally in one["concepts"].values()) for one in lessons]
    assert len(tries) == LESSONS
    assert sum(tries) == history.tries > 1000


def test_other_work_runs_between_an_exports_lessons(stored):
    engine, history = stored

    async def turns_taken():
        state = await ClassStore(Store(engine)).load(history.code)
        exporting, turns = asyncio.create_task(export.concept_rows(state, None, "en")), 0
        while not exporting.done():
            turns += 1
            await asyncio.sleep(0)
        return turns

    assert asyncio.run(turns_taken()) > LESSONS


def test_a_long_sheet_keeps_text_as_text():
    rows = [["Pupil", "Tries"], ["=1+1", 2], ["#N/A", 0], ["007", 5]]
    sheet = openpyxl.load_workbook(io.BytesIO(sheets.long_xlsx_bytes("Report", rows))).active
    assert [list(row) for row in sheet.values] == rows
    assert {cell.data_type for cell in sheet["A"]} == {"s"}
