"""Group commit: writes that arrive during one commit share the next, and its wait for the disk."""

import asyncio
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor

import sqlalchemy as sa

from cobblekey.server.storage.database import reason
from cobblekey.tables.errors import AlreadyStored, StorageDown
from cobblekey.tables.logs import log

GATHER_SECONDS = 0.004
"""How long a busy writer lets a group grow. A commit costs as much as thirty rows."""

Write = Sequence[tuple[sa.Executable, Mapping[str, object]]]
"""Statements with their values, stored all together or not at all."""


class Writer:
    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine
        self._thread = ThreadPoolExecutor(1, "writer")
        self._waiting: list[tuple[Write, asyncio.Future[StorageDown | None]]] = []
        self._draining: asyncio.Task[None] | None = None
        self.failing = False

    async def write(self, write: Write) -> None:
        """Return once it is on disk. Raises ``StorageDown``."""
        done: asyncio.Future[StorageDown | None] = asyncio.get_running_loop().create_future()
        self._waiting.append((write, done))
        self._draining = self._draining or asyncio.create_task(self._drain())
        if failure := await done:
            raise failure

    async def close(self) -> None:
        if self._draining:
            await self._draining
        self._thread.shutdown()

    async def _drain(self) -> None:
        loop = asyncio.get_running_loop()
        while self._waiting:
            group, self._waiting = self._waiting, []
            writes = [write for write, _ in group]
            failures = await loop.run_in_executor(self._thread, self._commit, writes)
            self.failing = all(failures)
            for (_, done), failure in zip(group, failures, strict=True):
                if not done.cancelled():
                    done.set_result(failure)
            if self._waiting:
                await asyncio.sleep(GATHER_SECONDS)
        self._draining = None

    def _commit(self, writes: list[Write]) -> Sequence[StorageDown | None]:
        # A table waits for each write before its next, so the order between writes is free.
        rows: dict[sa.Executable, list[Mapping[str, object]]] = {}
        for write in writes:
            for statement, values in write:
                rows.setdefault(statement, []).append(values)
        try:
            with self._engine.begin() as connection:
                for statement, many in rows.items():
                    connection.execute(statement, many)
        except Exception as error:
            if len(writes) > 1 and not isinstance(error, sa.exc.OperationalError | OSError):
                # One table's bad row must not fail the others.
                return [self._commit([write])[0] for write in writes]
            log.error("The database refused a write: %s", reason(error))
            kind = AlreadyStored if isinstance(error, sa.exc.IntegrityError) else StorageDown
            return [kind("storage_down") for _ in writes]
        return [None] * len(writes)
