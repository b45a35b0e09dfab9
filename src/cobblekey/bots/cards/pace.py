"""How long a card bot goes on thinking."""

import math
import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

from cobblekey.bots.strategy import SearchLimit

T = TypeVar("T")


class Pace:
    """Make one as thinking starts. With an effort, it never looks at the clock."""

    def __init__(self, allowance: SearchLimit) -> None:
        self._effort = allowance.effort
        self._deadline = time.monotonic() + (allowance.seconds or math.inf)

    def through(self, work: Iterable[T]) -> Iterator[T]:
        """The first piece of work, and as many more as the allowance has room for."""
        for done, piece in enumerate(work, 1):
            yield piece
            if done >= self._effort if self._effort else time.monotonic() > self._deadline:
                return
