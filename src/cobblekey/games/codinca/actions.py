"""Every way to move or turn tiles, precomputed so that a playout only looks them up."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import combinations
from typing import NamedTuple

from cobblekey.core.log import Event
from cobblekey.core.move import Move
from cobblekey.games.codinca.board import (
    CELLS,
    COLUMNS,
    EVERY_MASK,
    GOLD,
    READING_ORDER,
    ROWS,
    mask_of,
)

END = Move("end")
SIDES = ("south", "west", "north", "east")
MAX_PLAYERS = 4

Pattern = tuple[str, ...]
"""A Trap as it lies from the south: four rows of ``G``, ``S`` and ``.``, the top row first."""


class Basic(NamedTuple):
    """A flip of the tile on ``low``, or its switch with the tile ``gap`` bits above it."""

    move: Move
    cells: int
    low: int
    gap: int
    events: tuple[tuple[tuple[Event], ...], ...]
    """Prebuilt log events, indexed by whether a flip leaves its tile gold, then by the seat."""

    def on(self, board: int) -> int:
        if not self.gap:
            return board ^ self.low
        # A delta swap: toggle both cells' bits wherever they differ.
        differing = (board ^ (board >> self.gap)) & self.low
        return board ^ differing ^ (differing << self.gap)


class Shift(NamedTuple):
    """A line push or a block rotate. In ``facts``, the tiles on ``cells`` go to ``to``."""

    verb: str
    parts: tuple[str, str]
    cells: int
    trips: tuple[tuple[int, int], ...]
    facts: Mapping[str, object]

    def on(self, board: int) -> int:
        """The board after the shift. It works on a single mask too, such as ``Position.used``."""
        moved = board & ~(self.cells * EVERY_MASK)
        for start, stop in self.trips:
            moved |= ((board >> start) & EVERY_MASK) << stop
        return moved


def _basic(verb: str, low: int, gap: int, *cells: int) -> Basic:
    parts = tuple(sorted(CELLS[cell] for cell in cells))
    events = []
    for face in ("stone", "gold"):
        facts: dict[str, object] = {"cells": parts}
        if verb == "flip":
            facts["face"] = face
        events.append(tuple((Event(seat, verb, facts),) for seat in range(MAX_PLAYERS)))
    return Basic(Move(verb, parts), mask_of(cells), low, gap, tuple(events))


def _shift(verb: str, place: str, way: str, ring: Sequence[int], steps: int) -> Shift:
    trips = tuple((cell, ring[(index + steps) % 4]) for index, cell in enumerate(ring))
    cells = tuple(CELLS[start] for start, _ in trips)
    to = tuple(CELLS[stop] for _, stop in trips)
    facts = {"place": place, "way": way, "cells": cells, "to": to}
    return Shift(verb, (place, way), mask_of(ring), trips, facts)


def square(corner: int, side: int) -> tuple[int, ...]:
    """The corners of a square, clockwise from its lower left, ``side`` cells apart."""
    return corner, corner + 4 * side, corner + 5 * side, corner + side


def squares(side: int) -> list[tuple[int, ...]]:
    room = range(4 - side)
    return [square(4 * row + column, side) for column in room for row in room]


ROW_CELLS = [tuple(range(4 * row, 4 * row + 4)) for row in range(4)]
COLUMN_CELLS = [tuple(range(column, 16, 4)) for column in range(4)]


def _shifts() -> Iterator[Shift]:
    for row, line in zip(ROWS, ROW_CELLS, strict=True):
        yield _shift("push", row, "left", line, -1)
        yield _shift("push", row, "right", line, 1)
    for column, line in zip(COLUMNS, COLUMN_CELLS, strict=True):
        yield _shift("push", column, "up", line, 1)
        yield _shift("push", column, "down", line, -1)
    for block in squares(1):
        for way, steps in (("cw", 1), ("ccw", -1), ("180", 2)):
            yield _shift("rotate", CELLS[block[0]], way, block, steps)


FLIPS = tuple(_basic("flip", 1 << (GOLD + cell), 0, cell) for cell in range(16))
SWITCHES = tuple(
    _basic("switch", EVERY_MASK << low, high - low, low, high)
    for low, high in combinations(range(16), 2)
    if abs(low % 4 - high % 4) <= 1 and high // 4 - low // 4 <= 1
)
FLIP_MOVES = tuple(flip.move for flip in FLIPS)
BASICS = {basic.move.parts: basic for basic in FLIPS + SWITCHES}
BASIC_ON = {basic.cells: basic for basic in FLIPS + SWITCHES}
SHIFTS = {(shift.verb, *shift.parts): shift for shift in _shifts()}


@cache
def switches_for(own: int) -> tuple[tuple[int, Move], ...]:
    """The cells and the move of each switch that moves one of these four tiles."""
    return tuple((switch.cells, switch.move) for switch in SWITCHES if switch.cells & own)


@cache
def openings_for(own: int) -> tuple[Move, ...]:
    """The basic actions that can come first in a turn."""
    return FLIP_MOVES + tuple(move for _, move in switches_for(own))


@lru_cache(maxsize=256)
def spirit_moves(card: str) -> tuple[Move, ...]:
    shifts = (Move(shift.verb, (card, *shift.parts)) for shift in SHIFTS.values())
    return (*shifts, *(Move("trap", (card, side)) for side in SIDES))


@lru_cache(maxsize=1024)
def shifts_over(cells: int) -> tuple[Shift, ...]:
    """The pushes and rotates that could change all of these cells."""
    return tuple(shift for shift in SHIFTS.values() if not cells & ~shift.cells)


@lru_cache(maxsize=1024)
def trap_faces(pattern: Pattern, side: str) -> tuple[int, int]:
    """The cells that a Trap played from this side turns to gold, and those it turns to stone."""
    for _ in range(SIDES.index(side)):
        # A quarter turn clockwise.
        pattern = tuple("".join(column) for column in zip(*reversed(pattern), strict=True))
    faces = list(zip(READING_ORDER, "".join(pattern), strict=True))
    gold = mask_of(cell for cell, face in faces if face == "G")
    stone = mask_of(cell for cell, face in faces if face == "S")
    return gold, stone


def spring(board: int, pattern: Pattern, side: str) -> int:
    """The board after a Trap is played from this side."""
    gold, stone = trap_faces(pattern, side)
    return (board | (gold << GOLD)) & ~(stone << GOLD)
