"""Async reads and writes, which ``table_store`` and ``class_store`` are built on."""

import asyncio
from collections.abc import Sequence
from contextlib import closing
from typing import Any

import sqlalchemy as sa

from cobblekey.server.storage.database import reason
from cobblekey.server.storage.schema import ERASED, tables
from cobblekey.server.storage.writer import Write, Writer
from cobblekey.tables.errors import StorageDown
from cobblekey.tables.logs import log


class Store:
    """Every method raises ``StorageDown`` when the database fails."""

    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine
        self._writer = Writer(engine)

    async def close(self) -> None:
        await self._writer.close()

    async def write(self, write: Write) -> None:
        await self._writer.write(write)

    async def read(self, query: sa.Executable) -> Sequence[Any]:
        def rows() -> Sequence[Any]:
            with self._engine.connect() as connection:
                return connection.execute(query).all()

        try:
            return await asyncio.to_thread(rows)
        except sa.exc.SQLAlchemyError as error:
            log.error("The database refused a read: %s", reason(error))
            raise StorageDown("storage_down") from None

    async def check_health(self) -> None:
        await self.read(sa.select(tables.c.code).limit(1))
        if self._writer.failing:
            # Only a write that reaches the disk can show that the trouble is over.
            row = {"code": "", "created_at": ERASED, "awake": False, "setup": {}, "start": {}}
            await self.write([(tables.insert(), row), (tables.delete().filter_by(code=""), {})])

    async def truncate_log(self) -> None:
        """Leave no copy of deleted rows in SQLite's write-ahead log."""

        def checkpoint() -> None:
            with closing(self._engine.raw_connection()) as connection:
                connection.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)")

        if self._engine.dialect.name == "sqlite":
            await asyncio.to_thread(checkpoint)
