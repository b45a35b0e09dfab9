"""``master``'s estimate of winning, in a form that the coach can be handed."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from cobblekey.core.move import Move
from cobblekey.core.state import View

Choice = tuple[Move, ...]
"""What is decided at once: one move in a card game, or the rest of a turn in Codinca."""


class Estimate(NamedTuple):
    """``chance`` is that of the seat's side winning after this choice, from 0 to 1.

    ``error`` is the standard error of its gap to the best choice, which has 0 itself.
    """

    choice: Choice
    chance: float
    error: float


class Estimator(Protocol):
    def __call__(self, view: View, also: Sequence[Choice] = ()) -> list[Estimate] | None:
        """The few choices that ``master`` likes best and the correct ones in ``also``, best first.

        The view's seat must be the one to move. The effort is small and fixed, so the same
        arguments give the same answer. It is None where ``master`` would not search: without
        Numba, with a card too large to compile, or when answering a play. The first call in a
        process waits for the search to compile or load, as ``warm_up`` does.
        """
