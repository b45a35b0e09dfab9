"""What is stored for a class: how it began, and one row for each event since."""

import time
from collections.abc import Sequence
from typing import Any, NamedTuple

import sqlalchemy as sa

from cobblekey.server.storage.schema import class_events, classes, tables
from cobblekey.server.storage.store import Store, erasing

_ADD_CLASS = classes.insert()
_ADD_EVENT = class_events.insert()


class Event(NamedTuple):
    made_at: float
    kind: str
    data: dict[str, Any]


class ClassStore:
    """Every method raises ``StorageDown`` when the database fails."""

    def __init__(self, store: Store) -> None:
        self._store = store

    async def add_class(self, code: str, setup: dict[str, Any], request: str | None) -> None:
        row = {"code": code, "created_at": time.time(), "request": request, "setup": setup}
        await self._store.write([(_ADD_CLASS, row)])

    async def add_events(self, code: str, first: int, events: Sequence[Event]) -> None:
        rows = ({"code": code, "number": n, **one._asdict()} for n, one in enumerate(events, first))
        await self._store.write([(_ADD_EVENT, row) for row in rows])

    async def load(self, code: str) -> tuple[dict[str, Any], list[Event]] | None:
        found = await self._store.read(sa.select(classes.c.setup).where(classes.c.code == code))
        if not found:
            return None
        query = sa.select(*class_events.c[Event._fields]).where(class_events.c.code == code)
        rows = await self._store.read(query.order_by(class_events.c.number))
        return found[0].setup, [Event(*row) for row in rows]

    async def code_made_by(self, request: str) -> str | None:
        found = await self._store.read(
            sa.select(classes.c.code).where(classes.c.request == request)
        )
        return found[0].code if found else None

    async def listed(self) -> list[dict[str, Any]]:
        rows = await self._store.read(sa.select(classes).order_by(classes.c.created_at.desc()))
        return [{"code": row.code, "name": row.setup["name"]} for row in rows]

    async def table_codes(self, code: str) -> list[str]:
        rows = await self._store.read(sa.select(tables.c.code).where(tables.c.classroom == code))
        return [row.code for row in rows]

    async def erase(self, code: str) -> None:
        own = [class_events.delete().where(class_events.c.code == code)]
        own.append(classes.delete().where(classes.c.code == code))
        statements = [*erasing(tables.c.classroom == code), *own]
        await self._store.write([(statement, {}) for statement in statements])
        await self._store.scrub()
