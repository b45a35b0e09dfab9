"""A cache of slow results."""

from collections.abc import Awaitable, Callable, Hashable
from typing import Generic, TypeVar

T = TypeVar("T")


class Cache(Generic[T]):
    """The least recently used results are dropped past ``capacity``. A failure is not kept."""

    def __init__(self, capacity: int, size_of: Callable[[T], int] = lambda result: 1) -> None:
        self._capacity = capacity
        self._size_of = size_of
        self._size = 0
        self._results: dict[Hashable, T] = {}

    async def get(self, key: Hashable, make: Callable[[], Awaitable[T]]) -> T:
        if key in self._results:
            self._results[key] = self._results.pop(key)
            return self._results[key]
        return await self._on_miss(key, make)

    async def _on_miss(self, key: Hashable, make: Callable[[], Awaitable[T]]) -> T:
        result = await make()
        if key not in self._results:
            self._results[key] = result
            self._size += self._size_of(result)
        while self._size > self._capacity:
            self._size -= self._size_of(self._results.pop(next(iter(self._results))))
        return result
