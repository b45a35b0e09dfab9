"""The errors that only a server has. Those of requests are in ``tables/errors.py``."""

from cobblekey.core.errors import CobblekeyError


class CannotServe(CobblekeyError):
    """The server cannot start with this address, database or setting."""
