"""The encoder for Nim. Each move is one step."""

from collections.abc import Sequence

from cobblekey.adapters.draft import Steps
from cobblekey.adapters.encoders.base import Encoder, Parts, Ranges, Shapes
from cobblekey.core.move import Move
from cobblekey.core.state import View
from tests.toy_game.rules import MAX_STONES, Nim, take


class NimEncoder(Encoder):
    max_steps = 1

    def __init__(self, rules: Nim) -> None:
        steps = [
            str(take(stones, heap))
            for heap in range(1, len(rules.heaps) + 1)
            for stones in range(1, rules.max_take + 1)
        ]
        shapes: Shapes = {"heaps": (len(rules.heaps),)}
        super().__init__(rules, steps, outcomes=(), shapes=shapes)

    def _spell(self, move: Move) -> Steps:
        return (self.step[str(move)],)

    def _ranges(self, max_moves: int) -> Ranges:
        return dict.fromkeys(["scores", "points", "heaps"], (0, MAX_STONES))

    def _fill(self, parts: Parts, view: View, seats: Sequence[int]) -> None:
        parts["heaps"][:] = view.observation.position.heaps
