"""What is stored for a table: how it began, and one row for each change since."""

import asyncio
import time
from collections.abc import Sequence
from contextlib import closing
from typing import Any, NamedTuple

import sqlalchemy as sa

from cobblekey.server.logs import log
from cobblekey.server.storage.database import reason
from cobblekey.server.storage.schema import changes, tables
from cobblekey.server.storage.writer import Write, Writer
from cobblekey.tables.errors import StorageDown

ERASED = 0
"""In place of the time at which a table was made."""
ERASED_AT_ONCE = 100

_ADD_TABLE = tables.insert()
_ADD_CHANGE = changes.insert()
_SET_AWAKE = tables.update().where(tables.c.code == sa.bindparam("table"))


class Change(NamedTuple):
    version: int
    kind: str
    data: dict[str, Any]


class StoredTable(NamedTuple):
    setup: dict[str, Any]
    start: dict[str, Any]
    """The game's record before its first move."""
    changes: Sequence[Change] = ()


def erasing(which: sa.ColumnElement[bool]) -> list[sa.Executable]:
    """The statements that erase some tables."""
    blank: dict[str, Any] = {"setup": {}, "start": {}, "request": None, "classroom": None}
    return [
        changes.delete().where(changes.c.code.in_(sa.select(tables.c.code).where(which))),
        tables.update().where(which).values(blank | {"awake": False, "created_at": ERASED}),
    ]


class Store:
    """Every method raises ``StorageDown`` when the database fails."""

    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine
        self._writer = Writer(engine)

    async def close(self) -> None:
        await self._writer.close()

    async def add_table(
        self, code: str, table: StoredTable, request: str | None, awake: bool
    ) -> None:
        row = {"code": code, "created_at": time.time(), "request": request, "awake": awake}
        row["classroom"] = table.setup.get("classroom")
        await self._writer.write([(_ADD_TABLE, row | {"setup": table.setup, "start": table.start})])

    async def add_change(self, code: str, change: Change, awake: bool | None) -> None:
        """``awake`` is None when it stays as it was."""
        version, kind, data = change
        row = {"code": code, "made_at": time.time(), "version": version, "kind": kind, "data": data}
        flag = [] if awake is None else [(_SET_AWAKE, {"table": code, "awake": awake})]
        await self._writer.write([(_ADD_CHANGE, row), *flag])

    async def table(self, code: str) -> StoredTable | None:
        found = await self.read(sa.select(*tables.c["setup", "start"]).where(tables.c.code == code))
        if not found:
            return None
        query = sa.select(*changes.c["version", "kind", "data"]).where(changes.c.code == code)
        rows = await self.read(query.order_by(changes.c.version))
        return StoredTable(found[0].setup, found[0].start, [Change(*row) for row in rows])

    async def code_made_by(self, request: str) -> str | None:
        found = await self.read(sa.select(tables.c.code).where(tables.c.request == request))
        return found[0].code if found else None

    async def awake_codes(self) -> list[str]:
        return [row.code for row in await self.read(sa.select(tables.c.code).where(tables.c.awake))]

    async def erase_untouched(self, since: float) -> list[str]:
        """Erase some of the tables that have not changed since a time, and name them."""
        touched = sa.exists().where(changes.c.code == tables.c.code, changes.c.made_at >= since)
        old = tables.c.created_at > ERASED, tables.c.created_at < since, ~touched
        rows = await self.read(sa.select(tables.c.code).where(*old).limit(ERASED_AT_ONCE))
        if codes := [row.code for row in rows]:
            await self.write([(statement, {}) for statement in erasing(tables.c.code.in_(codes))])
        return codes

    async def check(self) -> None:
        await self.read(sa.select(tables.c.code).limit(1))
        if self._writer.failing:
            # Only a write that reaches the disk can show that the trouble is over.
            row = {"code": "", "created_at": ERASED, "awake": False, "setup": {}, "start": {}}
            await self.write([(tables.insert(), row), (tables.delete().filter_by(code=""), {})])

    async def write(self, write: Write) -> None:
        await self._writer.write(write)

    async def scrub(self) -> None:
        """Leave no copy of deleted rows in SQLite's log."""

        def checkpoint() -> None:
            with closing(self._engine.raw_connection()) as connection:
                connection.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)")

        if self._engine.dialect.name == "sqlite":
            await asyncio.to_thread(checkpoint)

    async def read(self, query: sa.Executable) -> Sequence[Any]:
        def rows() -> Sequence[Any]:
            with self._engine.connect() as connection:
                return connection.execute(query).all()

        try:
            return await asyncio.to_thread(rows)
        except sa.exc.SQLAlchemyError as error:
            log.error("The database refused a read: %s", reason(error))
            raise StorageDown("storage_down") from None
