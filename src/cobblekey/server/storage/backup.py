"""Backups. A backup is a SQLite database, whichever kind it was made from."""

import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import sqlalchemy as sa

from cobblekey.server.errors import CannotServe
from cobblekey.server.storage.database import locate, migrate, open_database, revision_of, unusable
from cobblekey.server.storage.schema import metadata
from cobblekey.server.storage.sqlite import SQLite

BATCH_ROWS = 1000


def back_up(location: str | None, file: Path) -> int:
    """Copy a consistent snapshot of a database, without locking it. Returns its table count."""
    database = locate(location)
    if file.exists():
        raise CannotServe("backup_exists", file=str(file))
    if isinstance(database, SQLite) and not database.path.exists():
        raise CannotServe("backup_nothing", database=database.name)
    with unusable(database.name), _snapshot(database.engine()) as source:
        if (revision := revision_of(source, database.name)) is None:
            raise CannotServe("backup_nothing", database=database.name)
        # The file appears only once it is whole.
        with unusable(str(file)), TemporaryDirectory(dir=file.parent) as folder:
            partial = Path(folder, "backup.db")
            with _writing(SQLite(str(partial)).engine()) as target:
                migrate(target, revision)
                count = _copy(source, database.name, target)
            partial.rename(file)
    return count


def restore(file: Path, location: str | None, replace: bool) -> int:
    """Fill a database that no server is using, in one transaction. Returns its table count."""
    with TemporaryDirectory() as folder:
        with unusable(str(file)):
            # Opening a backup upgrades it, so it is a copy that is opened.
            working = shutil.copyfile(file, Path(folder, "backup.db"))
            with _snapshot(SQLite(str(working)).engine()) as source:
                if not _passes_integrity_check(source) or revision_of(source, str(file)) is None:
                    raise CannotServe("backup_damaged", file=str(file))
        name = locate(location).name
        with (
            open_database(str(working)) as backup,
            open_database(location) as engine,
            unusable(name),
            backup.connect() as source,
            engine.begin() as target,
        ):
            for table in reversed(metadata.sorted_tables):
                if not replace and target.execute(table.select().limit(1)).first():
                    raise CannotServe("restore_not_empty", database=name)
                target.execute(table.delete())
            return _copy(source, str(file), target)


def _passes_integrity_check(backup: sa.Connection) -> bool:
    try:
        return backup.exec_driver_sql("PRAGMA quick_check").scalar() == "ok"
    except sa.exc.DatabaseError:
        return False


@contextmanager
def _snapshot(engine: sa.Engine) -> Iterator[sa.Connection]:
    level = {"isolation_level": "REPEATABLE READ"} if engine.dialect.name == "postgresql" else {}
    try:
        with engine.connect().execution_options(**level) as connection, connection.begin():
            yield connection
    finally:
        engine.dispose()


@contextmanager
def _writing(engine: sa.Engine) -> Iterator[sa.Connection]:
    try:
        with engine.begin() as connection:
            yield connection
    finally:
        engine.dispose()


def _copy(source: sa.Connection, name: str, target: sa.Connection) -> int:
    """JSON goes across as text, so that a damaged table cannot stop the rest being copied."""
    found = sa.MetaData()
    found.reflect(target)
    for table in (table for table in found.sorted_tables if table.name in metadata.tables):
        texts = [column.name for column in table.c if isinstance(column.type, sa.JSON)]
        read = (sa.cast(c, sa.Text).label(c.name) if c.name in texts else c for c in table.c)
        as_text = {column: sa.bindparam(column, type_=sa.Text) for column in texts}
        strict = target.dialect.name == "postgresql"
        values = {n: sa.cast(v, sa.JSON) for n, v in as_text.items()} if strict else as_text
        for rows in _batches(source, name, sa.select(*read)):
            if strict:
                for row in rows:
                    row.update({column: _as_json(row[column]) for column in texts})
            target.execute(table.insert().values(values), rows)
    return target.scalar(sa.select(sa.func.count()).select_from(found.tables["tables"])) or 0


def _batches(
    source: sa.Connection, name: str, query: sa.Executable
) -> Iterator[list[dict[str, Any]]]:
    with unusable(name):
        rows = source.execute(query.execution_options(yield_per=BATCH_ROWS))
        for some in rows.mappings().partitions():
            yield [dict(row) for row in some]


def _as_json(text: str) -> str:
    """PostgreSQL takes only JSON, so anything else is kept as a JSON string."""
    try:
        json.loads(text)
    except ValueError:
        return json.dumps(text)
    return text
