"""Errors that have an HTTP status. Any other ``CobblekeyError`` is answered with 422."""

from typing import ClassVar

from cobblekey.core.errors import CobblekeyError


class Refusal(CobblekeyError):
    status: ClassVar[int] = 422


class Unauthorized(Refusal):
    status = 401


class Forbidden(Refusal):
    status = 403


class NotFound(Refusal):
    status = 404


class Conflict(Refusal):
    """The table is not as the caller thinks it is."""

    status = 409


class TooManyRequests(Refusal):
    status = 429


class InternalError(Refusal):
    status = 500


class StorageDown(Refusal):
    """The database failed, and nothing was changed."""

    status = 503


class AlreadyStored(StorageDown):
    """The database holds a row with this key, so memory is behind it."""


def status_of(error: CobblekeyError) -> int:
    return error.status if isinstance(error, Refusal) else Refusal.status
