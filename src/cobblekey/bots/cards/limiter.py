"""Enforces a card bot's ``SearchLimit``."""

import math
import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

from cobblekey.bots.strategy import SearchLimit

T = TypeVar("T")


class Limiter:
    """The clock starts when this is made. With an effort, it counts work and ignores time."""

    def __init__(self, limit: SearchLimit) -> None:
        self._effort = limit.effort
        self._deadline = time.monotonic() + (limit.seconds or math.inf)

    def take(self, work: Iterable[T]) -> Iterator[T]:
        """The first piece of work, and as many more as the limit allows."""
        for done, piece in enumerate(work, 1):
            yield piece
            if self._is_reached(done):
                return

    def _is_reached(self, done: int) -> bool:
        if self._effort:
            return done >= self._effort
        return time.monotonic() > self._deadline
