"""A request's budget: the workers' time that it has used, and whether its client still waits."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeVar

from cobblekey.server.errors import Unavailable

T = TypeVar("T")


@dataclass
class Budget:
    address: str = ""
    client_leaves: Callable[[], Awaitable[object]] | None = None
    """Returns once the client has disconnected."""
    finishes: bool = False
    """Whether a job that was begun with the client there goes on without it."""
    spent_seconds: float = 0

    async def unless_abandoned(self, job: Coroutine[object, object, T]) -> T:
        """Cancel ``job`` if the client leaves.

        The request's own task is never cancelled, since it may be half-way through a commit.
        """
        if self.client_leaves is None:
            return await job
        left = asyncio.ensure_future(self.client_leaves())
        task = asyncio.create_task(job)
        try:
            await asyncio.sleep(0)
            if self.finishes and not left.done():
                return await task
            await asyncio.wait([task, left], return_when=asyncio.FIRST_COMPLETED)
            if task.done():
                return task.result()
            raise Unavailable("client_left")
        finally:
            left.cancel()
            task.cancel()


# Not a ContextVar: a task that a request starts, such as a bot's turn, would inherit its budget.
_budgets: dict[asyncio.Task[object] | None, Budget] = {}


@contextmanager
def charging(budget: Budget) -> Iterator[None]:
    """Charge the jobs of the current task to ``budget``."""
    task = asyncio.current_task()
    _budgets[task] = budget
    try:
        yield
    finally:
        del _budgets[task]


@contextmanager
def finishing() -> Iterator[None]:
    """For a move: a page gives up on a slow one and sends it again, so it must not be stopped."""
    budget = current_budget() or Budget()
    budget.finishes = True
    try:
        yield
    finally:
        budget.finishes = False


def current_budget() -> Budget | None:
    """None for what the server does of its own accord, such as loading a table."""
    return _budgets.get(asyncio.current_task())
