"""Classes in the database: a row for how each began, and a row for each event since."""

import json
import time
from collections.abc import Sequence

import sqlalchemy as sa
from typing_extensions import TypedDict

from cobblekey.server.classes.events import ClassSetup
from cobblekey.server.classes.state import ClassEvent, ClassState
from cobblekey.server.storage import event_rows
from cobblekey.server.storage.schema import class_decks, class_events, classes, tables
from cobblekey.server.storage.store import Store
from cobblekey.server.storage.table_store import erase_statements

PAGE_EVENTS = 500
"""A class is loaded this many events at a time, so that other work goes on in between."""
_ADD_CLASS = classes.insert()
_ADD_EVENT = class_events.insert()


class ClassName(TypedDict):
    code: str
    name: str


class ClassStore:
    """Every method raises ``StorageDown`` when the database fails."""

    def __init__(self, store: Store) -> None:
        self._store = store

    async def add_class(self, code: str, setup: ClassSetup, request_id: str | None) -> None:
        row = {"code": code, "created_at": time.time(), "request": request_id, "setup": setup}
        await self._store.write([(_ADD_CLASS, row)])

    async def add_events(
        self, code: str, first_number: int, events: Sequence[ClassEvent], made_at: float
    ) -> None:
        rows = [
            {"code": code, "number": number, "made_at": made_at, **event_rows.to_columns(event)}
            for number, event in enumerate(events, first_number)
        ]
        await self._store.write([(_ADD_EVENT, row) for row in rows])

    async def has_class(self, code: str) -> bool:
        return bool(await self._store.read(sa.select(classes.c.code).filter_by(code=code)))

    async def load(self, code: str) -> ClassState | None:
        found = await self._store.read(sa.select(classes.c.setup).where(classes.c.code == code))
        if not found:
            return None
        state = ClassState(found[0].setup)
        while rows := await self._store.read(_page(code, state.event_count)):
            # Parsing a page at once takes a fraction of the time of parsing each row.
            parsed = json.loads(f"[{','.join(text for _, text, _ in rows)}]")
            for (kind, _, made_at), data in zip(rows, parsed, strict=True):
                state.apply(event_rows.from_columns(kind, data), made_at)
        return state

    async def code_made_by(self, request_id: str) -> str | None:
        query = sa.select(classes.c.code).where(classes.c.request == request_id)
        found = await self._store.read(query)
        return found[0].code if found else None

    async def names(self) -> list[ClassName]:
        rows = await self._store.read(sa.select(classes).order_by(classes.c.created_at.desc()))
        return [{"code": row.code, "name": row.setup["name"]} for row in rows]

    async def table_codes(self, code: str) -> list[str]:
        rows = await self._store.read(sa.select(tables.c.code).where(tables.c.classroom == code))
        return [row.code for row in rows]

    async def erase(self, code: str) -> None:
        statements = [
            *erase_statements(tables.c.classroom == code),
            class_decks.delete().where(class_decks.c.code == code),
            class_events.delete().where(class_events.c.code == code),
            classes.delete().where(classes.c.code == code),
        ]
        await self._store.write([(statement, {}) for statement in statements])
        await self._store.truncate_log()


def _page(code: str, first: int) -> sa.Executable:
    columns = class_events.c
    query = sa.select(columns.kind, sa.cast(columns.data, sa.Text), columns.made_at)
    query = query.where(columns.code == code, columns.number >= first)
    return query.order_by(columns.number).limit(PAGE_EVENTS)
