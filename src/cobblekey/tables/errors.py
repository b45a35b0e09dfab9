"""The server's own refusals. Any other ``CobblekeyError`` is a request that cannot be used."""

from typing import ClassVar

from cobblekey.core.errors import CobblekeyError


class CannotServe(CobblekeyError):
    """The server cannot start with this address, database or setting."""


class Refusal(CobblekeyError):
    status: ClassVar[int] = 422


class Unidentified(Refusal):
    status = 401


class Forbidden(Refusal):
    status = 403


class NotFound(Refusal):
    status = 404


class Conflict(Refusal):
    """The table is not as the caller thinks it is."""

    status = 409


class TooLarge(Refusal):
    status = 413


class TooMany(Refusal):
    status = 429


class Broken(Refusal):
    status = 500


class StorageDown(Refusal):
    """The database failed, and nothing was changed."""

    status = 503
