"""Tables in the database: a row for how each began, and a row for each event since."""

import time

import sqlalchemy as sa

from cobblekey.server.storage import event_rows
from cobblekey.server.storage.schema import ERASED, changes, tables
from cobblekey.server.storage.store import Store
from cobblekey.tables.events import TableEvent
from cobblekey.tables.metadata import FIRST_VERSION
from cobblekey.tables.ports import StoredTable, TableStore

ERASE_BATCH = 100

# The writer batches rows that share a statement object.
_ADD_TABLE = tables.insert()
_ADD_EVENT = changes.insert()
_SET_AWAKE = tables.update().where(tables.c.code == sa.bindparam("table"))


def erase_statements(which: sa.ColumnElement[bool]) -> list[sa.Executable]:
    blank = tables.update().where(which)
    return [
        changes.delete().where(changes.c.code.in_(sa.select(tables.c.code).where(which))),
        blank.values(
            setup={}, start={}, request=None, classroom=None, awake=False, created_at=ERASED
        ),
    ]


class SqlTableStore(TableStore):
    def __init__(self, store: Store) -> None:
        self._store = store

    async def add_table(
        self, code: str, table: StoredTable, request_id: str | None, scheduled: bool
    ) -> None:
        row = {
            "code": code,
            "created_at": time.time(),
            "request": request_id,
            "awake": scheduled,
            "classroom": table.setup["classroom"],
            "setup": table.setup,
            "start": table.start,
        }
        await self._store.write([(_ADD_TABLE, row)])

    async def add_event(
        self, code: str, version: int, event: TableEvent, scheduled: bool | None
    ) -> None:
        row = {"code": code, "version": version, "made_at": time.time()}
        insert = (_ADD_EVENT, row | event_rows.to_columns(event))
        if scheduled is None:
            await self._store.write([insert])
        else:
            await self._store.write([insert, (_SET_AWAKE, {"table": code, "awake": scheduled})])

    async def load(self, code: str) -> StoredTable | None:
        query = sa.select(tables.c.setup, tables.c.start).where(tables.c.code == code)
        found = await self._store.read(query)
        if not found or not found[0].setup:
            return None
        query = sa.select(*changes.c["version", "kind", "data"]).where(changes.c.code == code)
        rows = await self._store.read(query.order_by(changes.c.version))
        if any(row.version != version for version, row in enumerate(rows, FIRST_VERSION + 1)):
            raise ValueError("an event is missing")
        events = [event_rows.from_columns(row.kind, row.data) for row in rows]
        return StoredTable(found[0].setup, found[0].start, events)

    async def is_used(self, code: str) -> bool:
        return bool(await self._codes(tables.c.code == code))

    async def code_made_by(self, request_id: str) -> str | None:
        return next(iter(await self._codes(tables.c.request == request_id)), None)

    async def scheduled_codes(self) -> list[str]:
        return await self._codes(tables.c.awake)

    async def erase_untouched(self, since: float) -> list[str]:
        """Erase a batch of the tables that have not changed since a time, and name them."""
        touched = sa.exists().where(changes.c.code == tables.c.code, changes.c.made_at >= since)
        old = sa.and_(tables.c.created_at > ERASED, tables.c.created_at < since, ~touched)
        if codes := await self._codes(old, limit=ERASE_BATCH):
            statements = erase_statements(tables.c.code.in_(codes))
            await self._store.write([(statement, {}) for statement in statements])
            await self._store.truncate_log()
        return codes

    async def _codes(self, which: sa.ColumnElement[bool], limit: int | None = None) -> list[str]:
        rows = await self._store.read(sa.select(tables.c.code).where(which).limit(limit))
        return [row.code for row in rows]
