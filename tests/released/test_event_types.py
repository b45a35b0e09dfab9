"""The types of stored events describe what each release wrote, key for key."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest
from pydantic import TypeAdapter

from cobblekey.server.classes.state import ClassSetup
from cobblekey.server.storage import event_rows
from cobblekey.tables.events import TableSetup
from cobblekey.tables.metadata import TableMetadata
from tests.released.sample_class import fill_class
from tests.released.sample_tables import fill_tables
from tests.released.stored_events import EVENTS, unsampled
from tests.released.test_released import RELEASES
from tests.server.harness import sql

WITH_CLASSES = [folder for folder in RELEASES if folder.name != "1-own-decks"]


@pytest.fixture(params=WITH_CLASSES, ids=lambda folder: folder.name)
def select(request, tmp_path):
    copy = shutil.copy(request.param / "games.sqlite", tmp_path)
    with closing(sqlite3.connect(copy)) as database:
        yield lambda query: database.execute(query).fetchall()


@pytest.mark.parametrize(("table", "union"), EVENTS.items(), ids=list(EVENTS))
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


def test_the_next_release_would_keep_a_sample_of_every_type_of_event(own_server):
    def missing():
        return unsampled(lambda query: sql(own_server, query))

    fill_tables(own_server)
    assert {"class_events site", "class_events task practice"} < set(missing())
    fill_class(own_server)
    assert missing() == []
