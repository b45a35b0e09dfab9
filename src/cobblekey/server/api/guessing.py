"""Slowing down the guessing of codes, without ever refusing a correct one.

An address that has used up its misses is answered at a fixed pace, right or wrong, since a quick
answer for right codes alone would tell a guesser all that they want to know.
"""

import asyncio
import time

from cobblekey.server.api.rate_limit import LeakyBucket

FREE_MISSES = 100
MAX_MISSES = 130
PACE_SECONDS = 0.04


class Guesses:
    def __init__(self) -> None:
        self._misses = LeakyBucket()
        self._last_turn: dict[str, float] = {}

    def miss(self, address: str) -> bool:
        """Count a wrong code, and say whether the address has had too many."""
        self._misses.add(address, MAX_MISSES)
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
        return self._misses.owed(address) > FREE_MISSES
