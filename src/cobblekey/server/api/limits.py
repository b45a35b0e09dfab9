"""Limits on what one address can make the server keep."""

import time

from starlette.requests import HTTPConnection

from cobblekey.server.refusals import TooMany

FREE_FOUNDINGS = 2000
FOUNDINGS_PER_SECOND = 1
MOST_ADDRESSES = 10_000


class Foundings:
    """New tables and classes. A whole school behind one address stays far below the limit."""

    def __init__(self) -> None:
        self._paid_off_at: dict[str, float] = {}

    def count(self, connection: HTTPConnection) -> None:
        address, now = address_of(connection), time.monotonic()
        paid_off_at = max(self._paid_off_at.get(address, now), now)
        if (paid_off_at - now) * FOUNDINGS_PER_SECOND > FREE_FOUNDINGS - 1:
            raise TooMany("too_many_tables")
        self._paid_off_at.pop(address, None)
        self._paid_off_at[address] = paid_off_at + 1 / FOUNDINGS_PER_SECOND
        if len(self._paid_off_at) > MOST_ADDRESSES:
            del self._paid_off_at[next(iter(self._paid_off_at))]


def address_of(connection: HTTPConnection) -> str:
    return connection.client.host if connection.client else ""
