"""Rate limits by client address: on wrong codes, and on new tables and classes."""

import asyncio
import time

from starlette.requests import HTTPConnection

from cobblekey.server.api.schemas import MAX_BODY
from cobblekey.tables.errors import TooManyRequests

MAX_ADDRESSES = 10_000
MAX_CREATIONS = 2000
BYTES_PER_CREATION = 32 * 1024
FREE_MISSES = 100
MAX_MISSES = 130
PACE_SECONDS = 0.04


class LeakyBucket:
    """A leaky bucket for each address, draining one a second."""

    def __init__(self, capacity: float) -> None:
        self._capacity = capacity
        self._empty_at: dict[str, float] = {}

    def level(self, address: str) -> float:
        return max(0, self._empty_at.get(address, 0) - time.monotonic())

    def add(self, address: str, amount: int = 1) -> None:
        level = min(self.level(address) + amount, self._capacity)
        # Reinserting keeps the least recently seen address first, for eviction.
        self._empty_at.pop(address, None)
        self._empty_at[address] = time.monotonic() + level
        if len(self._empty_at) > MAX_ADDRESSES:
            del self._empty_at[next(iter(self._empty_at))]


class CreationLimit:
    """Limits new tables and classes. A whole school behind one address stays far below it."""

    def __init__(self) -> None:
        self._created = LeakyBucket(MAX_CREATIONS)

    def count(self, address: str, body_size: int) -> None:
        """A large deck counts as many tables, since it stays in memory."""
        amount = body_size // BYTES_PER_CREATION if body_size > MAX_BODY else 1
        if self._created.level(address) > MAX_CREATIONS - amount:
            raise TooManyRequests("too_many_tables")
        self._created.add(address, amount)


class GuessThrottle:
    """Slows down the guessing of codes, without ever refusing a correct one.

    An address that has used up its misses is answered at a fixed pace, right or wrong, since a
    quick answer for right codes alone would tell a guesser which they are.
    """

    def __init__(self) -> None:
        self._misses = LeakyBucket(MAX_MISSES)
        self._last_turn: dict[str, float] = {}

    def miss(self, address: str) -> bool:
        """Count a wrong code, and say whether the address has had too many."""
        self._misses.add(address)
        return self._throttled(address)

    async def wait_turn(self, address: str) -> None:
        if self._throttled(address):
            now = time.monotonic()
            turn = max(now, self._last_turn.get(address, now)) + PACE_SECONDS
            self._last_turn[address] = turn
            await asyncio.sleep(turn - now)
            if self._last_turn.get(address) == turn:
                del self._last_turn[address]

    def _throttled(self, address: str) -> bool:
        return self._misses.level(address) > FREE_MISSES


def address_of(connection: HTTPConnection) -> str:
    return connection.client.host if connection.client else ""
