"""The types of stored events describe what the first release wrote, key for key."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from pydantic import TypeAdapter

from cobblekey.server.classes.state import ClassEvent, ClassSetup
from cobblekey.server.storage import event_rows
from cobblekey.tables.events import TableEvent, TableSetup
from cobblekey.tables.metadata import TableMetadata


@pytest.fixture
def select(tmp_path):
    copy = shutil.copy(Path(__file__).parent / "1" / "games.sqlite", tmp_path)
    with closing(sqlite3.connect(copy)) as database:
        yield lambda query: database.execute(query).fetchall()


@pytest.mark.parametrize(
    ("table", "union"), [("changes", TableEvent), ("class_events", ClassEvent)]
)
def test_each_stored_event_has_its_type_and_is_written_back_the_same(select, table, union):
    rows, adapter = select(f"SELECT kind, data FROM {table}"), TypeAdapter(union)
    assert len({kind for kind, _ in rows}) > 2
    for kind, text in rows:
        event = event_rows.from_columns(kind, json.loads(text))
        adapter.validate_python(event, strict=True, extra="forbid")
        assert event_rows.to_columns(event) == {"kind": kind, "data": json.loads(text)}


def test_each_stored_setup_has_its_type_and_is_written_back_the_same(select):
    tables, classes = select("SELECT setup FROM tables"), select("SELECT setup FROM classes")
    assert tables
    assert classes
    for (text,) in tables:
        setup = TypeAdapter(TableSetup).validate_json(text, strict=True, extra="forbid")
        assert TableMetadata.from_setup(setup).to_setup() == json.loads(text)
    for (text,) in classes:
        TypeAdapter(ClassSetup).validate_json(text, strict=True, extra="forbid")
