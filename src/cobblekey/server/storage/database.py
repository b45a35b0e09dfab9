"""Opening the database: find it, claim it for this process, and bring its schema up to date."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import filelock
import platformdirs
import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory

from cobblekey.core.errors import CobblekeyError, excerpt
from cobblekey.server.refusals import CannotServe

MIGRATIONS = Path(__file__).parent / "migrations"
LOCKED_SECONDS = 2


@contextmanager
def open_database(location: str | None) -> Iterator[sa.Engine]:
    """The database at a path or URL, or the user's own for None. Raises ``CannotServe``."""
    with ExitStack() as stack:
        try:
            path = _file(location)
            location = str(path)
            path.parent.mkdir(parents=True, exist_ok=True)
            # The system frees this lock when the process dies, however it dies.
            stack.enter_context(filelock.FileLock(f"{path}.lock", timeout=0))
            engine = _sqlite(path)
            stack.callback(engine.dispose)
            _migrate(engine, location)
        except filelock.Timeout:
            raise CannotServe("database_in_use", database=location) from None
        except CobblekeyError:
            raise
        except (OSError, ValueError, RuntimeError, sa.exc.SQLAlchemyError) as error:
            shown = excerpt(location or "", 300)
            raise CannotServe("database_unusable", database=shown, reason=reason(error)) from None
        yield engine


def reason(error: Exception) -> str:
    """The system's own words for a failure, without the statement or its values."""
    cause = getattr(error, "orig", None) or error
    return excerpt(getattr(cause, "strerror", None) or str(cause), 200)


def _file(location: str | None) -> Path:
    if location is None:
        return platformdirs.user_data_path("cobblekey", appauthor=False) / "cobblekey.db"
    scheme, is_url, _ = location.partition("://")
    if is_url:
        if scheme not in ("sqlite", "sqlite+pysqlite"):
            raise CannotServe("database_kind", kind=excerpt(scheme))
        location = sa.make_url(location).database or ""
    if location.strip() in ("", ":memory:"):
        raise CannotServe("database_needs_file")
    path = Path(location).expanduser().resolve()
    if path.is_dir():
        raise CannotServe("database_is_folder", database=str(path))
    return path


def _sqlite(path: Path) -> sa.Engine:
    engine = sa.create_engine(
        sa.URL.create("sqlite", database=str(path)),
        hide_parameters=True,
        # Left to itself the driver begins no transaction for a migration or a read.
        connect_args={"timeout": LOCKED_SECONDS, "isolation_level": None},
    )

    @sa.event.listens_for(engine, "connect")
    def configure(connection: Any, _: object) -> None:
        for pragma in ("synchronous=FULL", "fullfsync=ON", "foreign_keys=ON", "secure_delete=ON"):
            connection.execute(f"PRAGMA {pragma}")

    @sa.event.listens_for(engine, "begin")
    def begin(connection: sa.Connection) -> None:
        connection.exec_driver_sql("BEGIN")

    return engine


def _migrate(engine: sa.Engine, name: str) -> None:
    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    with engine.begin() as connection:
        found = set(MigrationContext.configure(connection).get_current_heads())
        if not found <= known:
            raise CannotServe("database_too_new", database=name)
        if not found and sa.inspect(connection).get_table_names():
            raise CannotServe("database_not_ours", database=name)
        config.attributes["connection"] = connection
        command.upgrade(config, "head")
    # The file remembers its mode, so it is set only once the file is known to be ours.
    with engine.connect() as connection:
        connection.connection.cursor().execute("PRAGMA journal_mode=WAL").close()
