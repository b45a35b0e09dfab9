"""A database in a SQLite file."""

import os
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import filelock
import platformdirs
import sqlalchemy as sa

from cobblekey.server.errors import CannotServe
from cobblekey.service.json_text import to_text

LOCKED_SECONDS = 2
_PRAGMAS = ("synchronous=FULL", "fullfsync=ON", "foreign_keys=ON", "secure_delete=ON")


class SQLite:
    schemes = ("sqlite", "sqlite+pysqlite")

    def __init__(self, location: str | None) -> None:
        if location is None:
            folder = platformdirs.user_data_path("cobblekey", appauthor=False)
            location = str(folder / "cobblekey.db")
        if location.strip() in ("", ":memory:"):
            raise CannotServe("database_needs_file")
        self.path = Path(location).expanduser().resolve()
        self.name = str(self.path)
        if self.path.is_dir():
            raise CannotServe("database_is_folder", database=self.name)

    def engine(self) -> sa.Engine:
        engine = sa.create_engine(
            sa.URL.create("sqlite", database=self.name),
            hide_parameters=True,
            json_serializer=to_text,
            # Left to itself the driver begins no transaction for a migration or a read.
            connect_args={"timeout": LOCKED_SECONDS, "isolation_level": None},
        )

        @sa.event.listens_for(engine, "connect")
        def configure(connection: Any, _: object) -> None:
            for pragma in _PRAGMAS:
                connection.execute(f"PRAGMA {pragma}")

        @sa.event.listens_for(engine, "begin")
        def begin(connection: sa.Connection) -> None:
            connection.exec_driver_sql("BEGIN")

        return engine

    def claim(self, engine: sa.Engine, stack: ExitStack) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        try:
            # The system frees this lock when the process dies, however it dies.
            stack.enter_context(filelock.FileLock(f"{self.path}.lock", timeout=0))
        except filelock.Timeout:
            raise CannotServe("database_in_use", database=self.name) from None

    def adopt(self, engine: sa.Engine) -> None:
        with engine.connect() as connection:
            connection.connection.cursor().execute("PRAGMA journal_mode=WAL").close()

        # SQLite goes on writing to a file that has been deleted or moved, and those moves would be
        # lost at the next start.
        opened = self.path.stat()

        @sa.event.listens_for(engine, "commit")
        def check_file(_: sa.Connection) -> None:
            if not (self.path.exists() and os.path.samestat(opened, self.path.stat())):
                raise FileNotFoundError(0, "the file has been moved or deleted")
