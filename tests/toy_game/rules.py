"""The rules of Nim. Nothing is hidden, so every seat observes the whole position."""

import random
import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple, Self

from cobblekey.core import validate
from cobblekey.core.chance import Chance
from cobblekey.core.errors import IllegalMove, MalformedMove, excerpt
from cobblekey.core.log import Event
from cobblekey.core.move import Move
from cobblekey.core.options import Option
from cobblekey.core.rules import Events, Rules
from tests.toy_game.json_types import (
    NimGuide,
    NimMaterialJson,
    NimPositionJson,
    NimPublicJson,
    NimView,
)

STANDARD_HEAPS = (5, 7, 9)
MAX_STONES = 20
_NOTATION = re.compile(r"take ([0-9]{1,3}) from ([0-9]{1,3})")


class Position(NamedTuple):
    """Once the heaps are empty, ``to_move`` stays on the seat that took the last stone."""

    heaps: tuple[int, ...]
    taken: tuple[int, ...]
    to_move: int

    @property
    def ending(self) -> str | None:
        return None if any(self.heaps) else "last_stone"

    @property
    def scores(self) -> tuple[int, ...]:
        winner = self.to_move if self.ending else None
        return tuple(int(seat == winner) for seat in range(len(self.taken)))


class Observation(NamedTuple):
    position: Position
    seat: int | None


def take(stones: int, heap: int, points: int = 0) -> Move:
    """Heaps are numbered from 1, as players count them."""
    return Move("take", (stones, "from", heap), points)


class Nim(Rules[Position, Observation]):
    game = "nim"
    version = 1
    player_counts = (2, 3)
    known_options = (Option("max_take", "number", 3, highest=MAX_STONES),)
    material_option = "layout"
    view_type = NimView
    guide_type = NimGuide

    def __init__(self, players: int, options: Mapping[str, object], heaps: Sequence[int]) -> None:
        super().__init__(players, options)
        self.heaps = tuple(heaps)
        self.max_take = validate.number(self.options["max_take"], "max_take", 1, MAX_STONES)

    @classmethod
    def set_up(cls, players: int, options: Mapping[str, object], material: object = None) -> Self:
        if material is None:
            return cls(players, options, STANDARD_HEAPS)
        layout = validate.mapping(material, "layout", only=["heaps"])
        return cls(players, options, _counts(layout, "heaps", len(STANDARD_HEAPS), 1, MAX_STONES))

    @classmethod
    def for_position(cls, position: Mapping[str, object], options: Mapping[str, object]) -> Self:
        players = len(validate.items(position.get("taken"), "taken"))
        return cls.set_up(players, options, position.get("layout"))

    def material(self) -> NimMaterialJson:
        return {"heaps": list(self.heaps)}

    def deal(self, chance: Chance) -> Position:
        first = chance.pick([str(seat) for seat in range(self.players)])
        return Position(self.heaps, (0,) * self.players, int(first))

    def load(self, position: Mapping[str, object]) -> Position:
        return Position(
            _counts(position, "heaps", len(self.heaps), 0, MAX_STONES),
            _counts(position, "taken", self.players, 0, validate.MAX_NUMBER),
            validate.number(position.get("to_move"), "to_move", 0, self.players - 1),
        )

    def dump(self, position: Position) -> NimPositionJson:
        return {
            "heaps": list(position.heaps),
            "taken": list(position.taken),
            "to_move": position.to_move,
        }

    def legal_moves(self, position: Position) -> list[Move]:
        return [
            take(stones, heap, _points(position, stones))
            for heap, size in enumerate(position.heaps, 1)
            for stones in range(1, min(size, self.max_take) + 1)
        ]

    def parse(self, notation: str) -> Move:
        found = _NOTATION.fullmatch(" ".join(notation.lower().split()))
        if not found:
            raise MalformedMove("not_a_move", text=excerpt(notation))
        return take(int(found[1]), int(found[2]))

    def apply(self, position: Position, move: Move) -> tuple[Position, Move, Events]:
        # A caller can build any Move, so its parts are checked by reading its notation.
        stones, _, heap = self.parse(str(move)).parts
        if not 1 <= heap <= len(position.heaps):
            raise IllegalMove("nim_no_heap", heap=heap, last=len(position.heaps))
        if not 1 <= stones <= self.max_take:
            raise IllegalMove("nim_take_limit", limit=self.max_take)
        if stones > position.heaps[heap - 1]:
            raise IllegalMove("nim_too_few", heap=heap)
        seat = position.to_move
        heaps, taken = list(position.heaps), list(position.taken)
        heaps[heap - 1] -= stones
        taken[seat] += stones
        to_move = (seat + 1) % self.players if any(heaps) else seat
        return (
            Position(tuple(heaps), tuple(taken), to_move),
            take(stones, heap, _points(position, stones)),
            (Event(seat, "take", {"heap": heap, "stones": stones}),),
        )

    def between_turns(self, position: Position) -> bool:
        return True

    def can_undo(
        self, before: Position, after: Position, events: Sequence[Event], seat: int
    ) -> bool:
        return True

    def observe(self, position: Position, seat: int | None) -> Observation:
        return Observation(position, seat)

    def public_json(self, observation: Observation) -> NimPublicJson:
        position = observation.position
        return {"heaps": list(position.heaps), "taken": list(position.taken)}

    def private_json(self, observation: Observation) -> Mapping[str, object]:
        return {}

    def read_observation(
        self, view: Mapping[str, object], seat: int | None, log: Sequence[Event]
    ) -> Observation:
        return Observation(self.load(view), seat)

    def determinize(
        self, observation: Observation, log: Sequence[Event], rng: random.Random
    ) -> Position:
        return observation.position

    def guide(self, observation: Observation, draft: Sequence[str]) -> NimGuide:
        position = observation.position
        if observation.seat != position.to_move:
            raise IllegalMove("nim_not_your_turn")
        if not draft:
            steps = [str(move) for move in self.legal_moves(position)]
            return {"heaps": list(position.heaps), "steps": steps}
        if len(draft) > 1:
            raise IllegalMove("nim_one_heap")
        after, _, _ = self.apply(position, self.parse(draft[0]))
        return {"heaps": list(after.heaps), "steps": []}


def _points(position: Position, stones: int) -> int:
    return int(stones == sum(position.heaps))


def _counts(
    data: Mapping[str, object], field: str, length: int, low: int, high: int
) -> tuple[int, ...]:
    listed = validate.items(data.get(field), field, length=length)
    return tuple(validate.number(count, field, low, high) for count in listed)
