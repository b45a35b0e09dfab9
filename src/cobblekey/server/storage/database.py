"""Opening the database: find it, claim it for this process, and bring its schema up to date."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Protocol

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory

from cobblekey.core.errors import CobblekeyError, excerpt
from cobblekey.server.errors import CannotServe
from cobblekey.server.storage.postgres import Postgres
from cobblekey.server.storage.sqlite import SQLite

MIGRATIONS = Path(__file__).parent / "migrations"


class Database(Protocol):
    name: str
    """For messages. It holds no password."""

    def engine(self) -> sa.Engine: ...

    def claim(self, engine: sa.Engine, stack: ExitStack) -> None:
        """Keep other servers out until the stack closes, or this process dies."""

    def adopt(self, engine: sa.Engine) -> None:
        """Make any lasting settings, now that the database is known to be ours."""


def locate(location: str | None) -> Database:
    """The database at a path or URL, or the user's own for None."""
    scheme, is_url, _ = (location or "").partition("://")
    with unusable(scheme if is_url else location or ""):
        if not is_url or scheme in SQLite.schemes:
            return SQLite(sa.make_url(location or "").database or "" if is_url else location)
        if scheme in Postgres.schemes:
            return Postgres(sa.make_url(location or ""))
    raise CannotServe("database_kind", kind=excerpt(scheme))


@contextmanager
def open_database(location: str | None) -> Iterator[sa.Engine]:
    """A database that is this process's alone, with the newest schema. Raises ``CannotServe``."""
    database = locate(location)
    with ExitStack() as stack:
        with unusable(database.name):
            engine = database.engine()
            stack.callback(engine.dispose)
            database.claim(engine, stack)
            with engine.begin() as connection:
                revision_of(connection, database.name)
                migrate(connection, "head")
            database.adopt(engine)
        yield engine


@contextmanager
def unusable(name: str) -> Iterator[None]:
    try:
        yield
    except CobblekeyError:
        raise
    except (OSError, ValueError, RuntimeError, sa.exc.SQLAlchemyError) as error:
        shown = excerpt(name, 300)
        kind = getattr(getattr(error, "orig", None), "sqlite_errorname", "")
        code = "database_damaged" if kind.startswith("SQLITE_CORRUPT") else "database_unusable"
        raise CannotServe(code, database=shown, reason=reason(error)) from None


def reason(error: Exception) -> str:
    """The system's own words for a failure, without the statement or its values."""
    cause = getattr(error, "orig", None) or error
    words = getattr(cause, "strerror", None) or str(cause)
    # PostgreSQL quotes the row at fault on the lines after the first.
    return excerpt(words.partition("\n")[0], 200)


def revision_of(connection: sa.Connection, name: str) -> str | None:
    """None for an empty database. Raises ``CannotServe`` for a newer or a foreign one."""
    known = {script.revision for script in ScriptDirectory.from_config(_config()).walk_revisions()}
    found = MigrationContext.configure(connection).get_current_heads()
    if not known.issuperset(found):
        raise CannotServe("database_too_new", database=name)
    if not found and sa.inspect(connection).get_table_names():
        raise CannotServe("database_not_ours", database=name)
    return found[0] if found else None


def migrate(connection: sa.Connection, revision: str) -> None:
    config = _config()
    config.attributes["connection"] = connection
    command.upgrade(config, revision)


def _config() -> Config:
    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config
