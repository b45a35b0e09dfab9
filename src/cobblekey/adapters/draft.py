"""A partly chosen move. An agent spells each move as a sequence of numbered actions, or steps."""

from functools import cached_property
from operator import index
from typing import Any

from cobblekey.core.errors import IllegalMove, excerpt
from cobblekey.core.move import Move

Steps = tuple[int, ...]
Spelled = list[tuple[Steps, Move]]


class Draft:
    """The steps taken, and the legal moves that begin with them. Spellings are prefix-free."""

    def __init__(self, moves: Spelled, steps: Steps = ()) -> None:
        self.moves = moves
        self.steps = steps

    @property
    def move(self) -> Move | None:
        """The move, once it is spelled in full."""
        if not self.moves:
            return None
        steps, move = self.moves[0]
        return move if steps == self.steps else None

    @cached_property
    def branches(self) -> dict[int, Spelled]:
        """Each step that can come next, with the moves that it leads to."""
        if self.move:
            return {}
        found: dict[int, Spelled] = {}
        at = len(self.steps)
        for spelled in self.moves:
            found.setdefault(spelled[0][at], []).append(spelled)
        return found

    def then(self, step: Any) -> "Draft":
        try:
            number = index(step)
            return Draft(self.branches[number], (*self.steps, number))
        except (KeyError, TypeError):
            raise IllegalMove("adapter_step_illegal", step=excerpt(str(step))) from None
