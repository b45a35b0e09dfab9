"""Where slow work runs."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from cobblekey.bots.estimates import Estimator
from cobblekey.coach import hints
from cobblekey.coach.advice import Advice
from cobblekey.core.state import View
from cobblekey.service.cache import Cache

T = TypeVar("T")


class Executor:
    """It does all on the spot, having nobody else to keep waiting. The server's uses its pools."""

    async def run(self, job: Callable[[], T], kind: str, subject: str = "") -> T:
        """For a picklable job that may be slow. Those of one kind and subject share a queue."""
        return job()

    async def in_thread(self, job: Callable[[], T]) -> T:
        """For a job that is brief, but too long for an event loop that others share."""
        return job()

    def cache(self, capacity: int, size_of: Callable[[T], int] = lambda result: 1) -> Cache[T]:
        return Cache(capacity, size_of)

    def prepare_coach(self, game: str) -> None:
        """Start to compile the estimate of winning, ahead of the first hint or review."""

    def estimator(self, game: str) -> Estimator | None:
        """None until it is compiled, so that no page waits for that. A browser never has one."""
        return None

    async def advise(self, view: View, draft: Sequence[str], code: str) -> Advice:
        """A hint at the table with this code. A game waits on it, so it goes before other work."""
        return hints.advise(view, draft)
