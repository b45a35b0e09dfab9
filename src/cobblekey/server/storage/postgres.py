"""A database on a PostgreSQL server."""

import threading
from contextlib import ExitStack, suppress

import sqlalchemy as sa

from cobblekey.server.errors import CannotServe
from cobblekey.server.storage.sqlite import LOCKED_SECONDS
from cobblekey.tables.logs import log

PATIENCE_SECONDS = 5
RECLAIM_SECONDS = 1
# A killed server's lock goes when PostgreSQL notices, which can take a moment.
_CLAIM = sa.select(sa.func.pg_advisory_lock(int.from_bytes(b"cobblkey")))


class Postgres:
    schemes = ("postgresql", "postgres", "postgresql+psycopg")

    def __init__(self, url: sa.URL) -> None:
        self._url = url.set(drivername="postgresql+psycopg")
        self.name = url.set(query={}).render_as_string(hide_password=True)

    def engine(self) -> sa.Engine:
        waits = {
            "connect_timeout": PATIENCE_SECONDS,
            "tcp_user_timeout": PATIENCE_SECONDS * 1000,
            "options": f"-c lock_timeout={LOCKED_SECONDS}s -c synchronous_commit=on",
        }
        try:
            return sa.create_engine(
                self._url, hide_parameters=True, pool_pre_ping=True, connect_args=waits
            )
        except ImportError:
            raise CannotServe("database_needs_driver") from None

    def claim(self, engine: sa.Engine, stack: ExitStack) -> None:
        holder = engine.connect().execution_options(isolation_level="AUTOCOMMIT")
        stack.callback(holder.invalidate)
        try:
            holder.execute(_CLAIM)
        except sa.exc.OperationalError:
            raise CannotServe("database_in_use", database=self.name) from None
        closing = threading.Event()
        keeper = threading.Thread(target=_keep_claim, args=(holder, closing), daemon=True)
        keeper.start()
        stack.callback(keeper.join)
        stack.callback(closing.set)

    def adopt(self, engine: sa.Engine) -> None:
        """Everything that it needs is set on each connection."""


def _keep_claim(holder: sa.Connection, closing: threading.Event) -> None:
    """The lock goes with its connection, so it is taken again after PostgreSQL restarts."""
    held = True
    while not closing.wait(RECLAIM_SECONDS):
        try:
            if not held:
                holder.execution_options(isolation_level="AUTOCOMMIT")
            holder.execute(sa.select(1) if held else _CLAIM)
            held = True
        except sa.exc.SQLAlchemyError:
            if held:
                log.warning("The connection to the database was lost")
            held = False
            with suppress(sa.exc.SQLAlchemyError):
                holder.rollback()
