"""Long work on the event loop, in steps short enough that no table waits for it."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from typing import TypeVar

T = TypeVar("T")


async def paced(items: Iterable[T]) -> AsyncIterator[T]:
    """Other requests run between items, and may change the class. So give a range or a copy."""
    for item in items:
        yield item
        await asyncio.sleep(0)
