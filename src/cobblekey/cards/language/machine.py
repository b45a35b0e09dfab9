"""The state of one run, and the budgets that cut it off."""

from collections.abc import Callable
from typing import Any

MAX_STEPS = 100_000
MAX_CALLS = 64
MAX_ITEMS = 2_000
MAX_BITS = 1_024
MAX_NESTING = 20
MAX_WIDTH = 200
# An over-estimate of the Python frames in use. It leaves room under Python's own limit of 1,000
# for comparing the most deeply nested value.
MAX_FRAMES = 800

# The variables of one call: the machine, the enclosing frame, the value returned, then one slot
# for each name. A list is the fastest thing that Python can build and index.
Frame = list[Any]
MACHINE, OUTER, RETURNED, FIRST_SLOT = range(4)
UNSET: Any = object()

Evaluate = Callable[[Frame], Any]
Store = Callable[[Frame, Any], Any]


class RunError(Exception):
    """A run-time error in a card's code. ``code`` names a message under ``run_error``."""

    def __init__(self, code: str) -> None:
        self.code = code


class BudgetExceeded(RunError):
    """The run used up one of its budgets."""


_PYTHON_ERRORS: dict[type[Exception], str] = {
    IndexError: "index",
    KeyError: "key",
    ZeroDivisionError: "zero_division",
    OverflowError: "overflow",
    TypeError: "type",
    ValueError: "value",
    StopIteration: "empty",
    RuntimeError: "changed",
}
FAILURES: tuple[type[Exception], ...] = (RunError, *_PYTHON_ERRORS)


def error_code(failure: BaseException) -> str:
    if isinstance(failure, RunError):
        return failure.code
    if isinstance(failure.__cause__, StopIteration):  # next() was exhausted in a comprehension
        return "empty"
    return next(code for kind, code in _PYTHON_ERRORS.items() if isinstance(failure, kind))


class Machine:
    """Everything that a run changes lives here or in its frames, so threads can share a program."""

    __slots__ = ("calls", "frames", "last_card", "line", "reads", "set_loop_start", "steps")

    def __init__(self) -> None:
        self.steps = 0
        self.calls = 0
        self.frames = 0
        self.line = 1
        self.reads: dict[tuple[int, int], None] = {}
        self.last_card: int | None = None
        # The step at which the run began to iterate over a set, or 0 when it is not doing so.
        self.set_loop_start = 0

    def spend(self, steps: int) -> None:
        self.steps += steps
        if self.steps > MAX_STEPS:
            raise BudgetExceeded("steps")

    def allocate(self, items: int) -> None:
        """Charge steps for building or copying a text or collection of this length."""
        if items > MAX_ITEMS:
            raise BudgetExceeded("size")
        if items > 7:
            self.spend(items >> 3)

    def write(self, texts: list[str], sep: str, end: str) -> None:
        """Take what ``print`` writes. Only a traced run keeps it."""

    def allow_change(self) -> None:
        """Refuse a side effect while iterating over a set, since it could reveal the order."""
        if self.set_loop_start:
            raise RunError("set_order")
