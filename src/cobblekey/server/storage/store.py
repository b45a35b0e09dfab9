"""Async reads and writes, which ``table_store`` and ``class_store`` are built on."""

import asyncio
import sqlite3
from collections.abc import Sequence
from contextlib import closing, suppress
from typing import Any

import sqlalchemy as sa

from cobblekey.server.storage.database import reason
from cobblekey.server.storage.schema import ERASED, tables
from cobblekey.server.storage.writer import Write, Writer
from cobblekey.tables.errors import StorageDown
from cobblekey.tables.logs import log

TRUNCATE_WAIT_SECONDS = 2
TRUNCATE_RETRY_SECONDS = 0.25


class Store:
    """Every method raises ``StorageDown`` when the database fails."""

    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine
        self._writer = Writer(engine)
        self._truncating: set[asyncio.Task[None]] = set()

    async def close(self) -> None:
        for task in self._truncating:
            task.cancel()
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
        """Leave no copy of deleted rows in SQLite's write-ahead log.

        A long read, such as a backup's, prevents that. It is then done as soon as the read ends.
        """
        if self._engine.dialect.name != "sqlite":
            return
        task = asyncio.create_task(self._truncate_when_free())
        self._truncating.add(task)
        task.add_done_callback(self._truncating.discard)
        await asyncio.wait([task], timeout=TRUNCATE_WAIT_SECONDS)

    async def _truncate_when_free(self) -> None:
        while True:
            with suppress(sqlite3.Error, sa.exc.SQLAlchemyError):
                if await asyncio.to_thread(self._try_truncating):
                    return
            await asyncio.sleep(TRUNCATE_RETRY_SECONDS)

    def _try_truncating(self) -> bool:
        with closing(self._engine.raw_connection()) as connection:
            # A checkpoint holds up every write while it waits, so this connection hardly does.
            connection.detach()
            cursor = connection.cursor()
            cursor.execute("PRAGMA busy_timeout=20")
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            [(is_blocked, _, _)] = cursor.fetchall()
            return not is_blocked
