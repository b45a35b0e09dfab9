"""Cooperative interruption, so that a host can move slow work to another process.

A slice never changes a result: the work either finishes as usual, or raises ``SliceSpent`` and is
started again elsewhere. Outside a slice, ``check`` does nothing.
"""

import time
from collections.abc import Callable
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")

_ends_at: ContextVar[float | None] = ContextVar("ends_at", default=None)


class SliceSpent(BaseException):
    """It is no ``Exception``, so that nothing takes it for a fault of a card or a move."""


def run_within(seconds: float, work: Callable[[], T]) -> T:
    """Raises ``SliceSpent`` at the first ``check`` after this thread has used that much CPU."""
    token = _ends_at.set(time.thread_time() + seconds)
    try:
        return work()
    finally:
        _ends_at.reset(token)


def check() -> None:
    """Call it in work that can be long, at a point where every cache is whole."""
    ends_at = _ends_at.get()
    if ends_at is not None and time.thread_time() > ends_at:
        raise SliceSpent
