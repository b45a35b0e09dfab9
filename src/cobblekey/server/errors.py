"""The errors that only a server has. Those of tables are in ``tables/errors.py``."""

from cobblekey.core.errors import CobblekeyError
from cobblekey.tables.errors import StorageDown


class CannotServe(CobblekeyError):
    """The server cannot start with this address, database or setting."""


class Unavailable(StorageDown):
    """A queue is full, the client has left, or the server is stopping.

    As when the database is down, nothing was changed and a later try may work, so tables and
    classes treat the two alike.
    """
