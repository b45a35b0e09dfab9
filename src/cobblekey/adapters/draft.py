"""A move as it is spelled, one step at a time."""

from functools import cached_property
from operator import index
from typing import Any

from cobblekey.core.errors import IllegalMove, excerpt
from cobblekey.core.move import Move

Steps = tuple[int, ...]
Spelled = list[tuple[Steps, Move]]


class Draft:
    """The steps taken, and the legal moves that begin with them. No spelling begins another."""

    def __init__(self, moves: Spelled, steps: Steps = ()) -> None:
        self.moves = moves
        self.steps = steps

    @property
    def move(self) -> Move | None:
        """The move, once it is spelled in full."""
        return self.moves[0][1] if self.moves and self.moves[0][0] == self.steps else None

    @cached_property
    def branches(self) -> dict[int, Spelled]:
        """Each step that can come next, with the moves that it leads to."""
        found: dict[int, Spelled] = {}
        at = len(self.steps)
        for spelled in () if self.move else self.moves:
            found.setdefault(spelled[0][at], []).append(spelled)
        return found

    def then(self, step: Any) -> "Draft":
        try:
            number = index(step)
            return Draft(self.branches[number], (*self.steps, number))
        except (KeyError, TypeError):
            raise IllegalMove("adapter_step_illegal", step=excerpt(str(step))) from None
