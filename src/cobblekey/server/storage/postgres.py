"""A database on a PostgreSQL server."""

import os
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
_OPTIONS = f"-c lock_timeout={LOCKED_SECONDS}s -c synchronous_commit=on"
_POOLER_REFUSAL = "unsupported startup parameter"
"""PgBouncer's answer to those options."""


class Postgres:
    schemes = ("postgresql", "postgres", "postgresql+psycopg")

    def __init__(self, url: sa.URL) -> None:
        self._url = url.set(drivername="postgresql+psycopg")
        self.name = url.set(query={}).render_as_string(hide_password=True)

    def engine(self) -> sa.Engine:
        try:
            return sa.create_engine(
                _with_defaults(self._url), hide_parameters=True, pool_pre_ping=True
            )
        except ImportError:
            raise CannotServe("database_needs_driver") from None

    def claim(self, engine: sa.Engine, stack: ExitStack) -> None:
        try:
            holder = engine.connect().execution_options(isolation_level="AUTOCOMMIT")
        except sa.exc.OperationalError as error:
            if _POOLER_REFUSAL in str(error.orig):
                raise CannotServe("database_pooler", database=self.name) from None
            raise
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


def _with_defaults(url: sa.URL) -> sa.URL:
    """What the URL or libpq's environment variables set wins over our own settings."""
    timeouts = {
        "connect_timeout": os.environ.get("PGCONNECT_TIMEOUT", str(PATIENCE_SECONDS)),
        "tcp_user_timeout": str(PATIENCE_SECONDS * 1000),
    }
    given = url.normalized_query.get("options", [os.environ.get("PGOPTIONS", "")])
    # Of two values for one setting, PostgreSQL takes the later.
    return url.set(query={**timeouts, **url.query, "options": " ".join([_OPTIONS, *given])})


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
