"""Long work on the event loop, in steps short enough that no table waits for it."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterable
from typing import TypeVar

T = TypeVar("T")

STEP_SECONDS = 0.002
REST_SECONDS = 0.001
"""With no rest the loop takes the GIL straight back, and starves the thread that stores moves."""


async def paced(items: Iterable[T]) -> AsyncIterator[T]:
    """Other requests run between items, and may change the class. So give a range or a copy."""
    resumed = time.perf_counter()
    for item in items:
        yield item
        if time.perf_counter() - resumed > STEP_SECONDS:
            await asyncio.sleep(REST_SECONDS)
            resumed = time.perf_counter()
