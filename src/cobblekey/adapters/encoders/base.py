"""The interface of a game's encoder, and the parts that all observations share."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from functools import cached_property
from math import prod
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cobblekey.adapters.draft import Draft, Steps
from cobblekey.core.errors import IllegalMove, excerpt
from cobblekey.core.move import Move
from cobblekey.core.rules import AnyRules
from cobblekey.core.state import View

Vector = NDArray[np.float32]
Parts = dict[str, Vector]
Shapes = dict[str, tuple[int, ...]]
Ranges = dict[str, tuple[ArrayLike, ArrayLike]]
Observation = dict[str, NDArray[Any]]


def numbered(names: Iterable[str]) -> dict[str, int]:
    return {name: number for number, name in enumerate(names)}


class Encoder(ABC):
    """Turns moves into steps and views into vectors. It gets only views, so it leaks no card."""

    max_steps: ClassVar[int]
    """The most steps that a move takes."""
    pictured_fields: ClassVar[tuple[str, ...]] = ()
    """The fields of a view that ``picture`` draws, which text rendering leaves out."""

    def __init__(
        self, rules: AnyRules, steps: Iterable[str], outcomes: Iterable[str], shapes: Shapes
    ) -> None:
        """``steps`` names the actions, and ``outcomes`` all that chance can pick but a seat.

        ``shapes`` has the game's own parts of an observation.
        """
        self.rules = rules
        self.steps = tuple(steps)
        self.step = numbered(self.steps)
        self.outcomes = (*map(str, range(rules.players)), *outcomes)
        self.outcome = numbered(self.outcomes)
        seats = (rules.players,)
        shared = {"seat": seats, "to_move": seats, "scores": seats}
        self.shapes = shared | {"draft": (self.max_steps,), "points": (len(self.steps),)} | shapes
        self._spans: dict[str, slice] = {}
        self.size = 0
        for name, shape in self.shapes.items():
            self._spans[name] = slice(self.size, self.size + prod(shape))
            self.size += prod(shape)
        self._last: tuple[View, Vector] | None = None

    @abstractmethod
    def _spell(self, move: Move) -> Steps:
        """A move's steps. Those of one legal move must not be a prefix of another's."""

    @abstractmethod
    def _fill(self, parts: Parts, view: View, seats: Sequence[int]) -> None:
        """Write the game's own parts. ``seats`` go clockwise from the observer."""

    @abstractmethod
    def _ranges(self, max_moves: int) -> Ranges:
        """The least and most of ``scores``, ``points``, and each own part that is not 0 or 1.

        A bound is one number, or an array that broadcasts to the part's shape.
        """

    def _fill_fixed(self, parts: Parts) -> None:  # noqa: B027
        """Write the parts that depend on the material alone."""

    def picture(self, view: View) -> list[str]:
        """The board as lines of text, in a game that has one."""
        return []

    def spell(self, move: Move) -> Steps:
        try:
            return self._spell(move)
        except KeyError:
            raise IllegalMove("adapter_cannot_spell", move=excerpt(str(move))) from None

    def draft(self, moves: Iterable[Move]) -> Draft:
        return Draft([(self.spell(move), move) for move in moves])

    def split(self, vector: Vector) -> Parts:
        rows = vector.shape[:-1]
        return {
            name: vector[..., span].reshape(rows + self.shapes[name])
            for name, span in self._spans.items()
        }

    def bounds(self, max_moves: int) -> tuple[Vector, Vector]:
        """The least and most that each entry can be, in a dealt game of up to ``max_moves``."""
        low, high = np.zeros(self.size, np.float32), np.ones(self.size, np.float32)
        lows, highs = self.split(low), self.split(high)
        highs["draft"][:] = len(self.steps)
        for name, (least, most) in self._ranges(max_moves).items():
            lows[name][:] = least
            highs[name][:] = most
        # Rescaling divides by the width, so an entry that never changes needs one too.
        return low, np.maximum(high, low + 1)

    @cached_property
    def blank(self) -> Vector:
        vector = np.zeros(self.size, np.float32)
        self._fill_fixed(self.split(vector))
        return vector

    def observe(self, view: View, draft: Draft | None) -> Observation:
        """``draft`` is the mover's alone: a half-spelled move would show cards to the others."""
        vector = self._encode_view(view).copy()
        mask = np.zeros(len(self.steps), np.int8)
        if draft is not None:
            taken = draft.steps[-self.max_steps :]
            vector[self._spans["draft"]][: len(taken)] = [step + 1 for step in taken]
            onward = list(draft.branches)
            mask[onward] = 1
            vector[self._spans["points"]][onward] = [
                max([move.points for _, move in moves]) for moves in draft.branches.values()
            ]
        return {"observation": vector, "action_mask": mask}

    def _encode_view(self, view: View) -> Vector:
        # Cached, because all the steps of a move share one view.
        if (last := self._last) and last[0] is view:
            return last[1]
        vector = self.blank.copy()
        parts = self.split(vector)
        first = view.seat or 0
        seats = [*range(first, self.rules.players), *range(first)]
        parts["seat"][first] = view.seat is not None
        parts["to_move"][seats.index(view.to_move)] = not view.is_over
        parts["scores"][:] = [view.scores[seat] for seat in seats]
        self._fill(parts, view, seats)
        self._last = view, vector
        return vector

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.rules,)
