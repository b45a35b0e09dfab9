"""Slowing down the guessing of codes, without ever refusing a correct one.

An address that has used up its misses is answered at a fixed pace, right or wrong, since a quick
answer for right codes alone would tell a guesser all that they want to know.
"""

import asyncio
import time
from dataclasses import dataclass

FREE_MISSES = 100
FORGIVEN_PER_SECOND = 1
PACE_SECONDS = 0.04
MOST_ADDRESSES = 10_000


@dataclass
class _Guesser:
    forgiven_at: float = 0
    next_answer: float = 0

    @property
    def throttled(self) -> bool:
        return (self.forgiven_at - time.monotonic()) * FORGIVEN_PER_SECOND > FREE_MISSES


class Guesses:
    def __init__(self) -> None:
        self._guessers: dict[str, _Guesser] = {}

    def miss(self, address: str) -> bool:
        """Count a wrong code, and say whether the address has had too many."""
        now = time.monotonic()
        guesser = self._guessers[address] = self._guessers.pop(address, _Guesser())
        if len(self._guessers) > MOST_ADDRESSES:
            del self._guessers[next(iter(self._guessers))]
        owed = max(0, guesser.forgiven_at - now) * FORGIVEN_PER_SECOND + 1
        guesser.forgiven_at = now + min(owed, FREE_MISSES + 30) / FORGIVEN_PER_SECOND
        return guesser.throttled

    async def wait_turn(self, address: str) -> None:
        guesser = self._guessers.get(address)
        if guesser and guesser.throttled:
            now = time.monotonic()
            guesser.next_answer = max(now, guesser.next_answer) + PACE_SECONDS
            await asyncio.sleep(guesser.next_answer - now)
