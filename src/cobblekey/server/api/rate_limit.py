"""Limits on what one address can do."""

import time

from starlette.requests import HTTPConnection

from cobblekey.tables.errors import TooMany

FREE_FOUNDINGS = 2000
MAX_ADDRESSES = 10_000


class LeakyBucket:
    """What each address owes. One is forgiven every second."""

    def __init__(self) -> None:
        self._paid_off_at: dict[str, float] = {}

    def owed(self, address: str) -> float:
        return max(0, self._paid_off_at.get(address, 0) - time.monotonic())

    def add(self, address: str, most: float) -> None:
        owed = min(self.owed(address) + 1, most)
        # The longest quiet address comes first, and is the one to forget.
        self._paid_off_at.pop(address, None)
        self._paid_off_at[address] = time.monotonic() + owed
        if len(self._paid_off_at) > MAX_ADDRESSES:
            del self._paid_off_at[next(iter(self._paid_off_at))]


class Foundings:
    """New tables and classes. A whole school behind one address stays far below the limit."""

    def __init__(self) -> None:
        self._debts = LeakyBucket()

    def count(self, connection: HTTPConnection) -> None:
        address = address_of(connection)
        if self._debts.owed(address) > FREE_FOUNDINGS - 1:
            raise TooMany("too_many_tables")
        self._debts.add(address, FREE_FOUNDINGS)


def address_of(connection: HTTPConnection) -> str:
    return connection.client.host if connection.client else ""
