"""A game of Codinca at one moment, and what stays fixed throughout it."""

from collections.abc import Mapping
from typing import NamedTuple, TypeVar

from cobblekey.games.codinca.actions import Pattern
from cobblekey.games.codinca.board import Change
from cobblekey.games.codinca.material import Material

# Stages: how far the turn's two basic actions have got.
START = "start"
FLIPPED = "flipped"
SWITCHED = "switched"
BOTH_TAKEN = "both_taken"
STAGES = (START, FLIPPED, SWITCHED, BOTH_TAKEN)

# Endings.
FOUR_KEYS = "four_keys"
STALEMATE = "stalemate"

PerSeat = tuple[tuple[str, ...], ...]
T = TypeVar("T")


class Setup(NamedTuple):
    """The options and material in the form that a turn reads them."""

    material: Material
    elements: tuple[str, ...]
    mask_starts: tuple[int, ...]
    """For each seat, the bit of the board at which its element's mask starts."""
    matches: Mapping[int, str]
    """The key that each matching arrangement of four tiles matches."""
    same_tile_twice: bool
    blind_traps: bool
    stall_turns: int
    fair_start: bool


class Cards(NamedTuple):
    """Who holds what. ``claimed`` and ``ruled_out`` are public, and the rest is secret."""

    keys: PerSeat
    claimed: PerSeat
    ruled_out: PerSeat
    """Keys that a seat's tiles have matched on its own turn, unclaimed: it cannot hold them."""
    spirits: PerSeat
    traps: tuple[Pattern, ...]
    """The pattern on each card of the material. With blind Traps they are shuffled."""


class Position(NamedTuple):
    board: int
    to_move: int
    scores: tuple[int, ...]
    cards: Cards
    stage: str = START
    used: int = 0
    """Where the tiles of the first basic action are now, until the second is taken."""
    difference: int = 0
    """The bits of the board that this turn's latest action toggled."""
    barred: Change | None = None
    """What the turn before did last, which this turn may not undo."""
    idle: int = 0
    """Turns in a row that have claimed no key."""
    ending: str | None = None


def with_seat(per_seat: tuple[T, ...], seat: int, value: T) -> tuple[T, ...]:
    return (*per_seat[:seat], value, *per_seat[seat + 1 :])


def without(per_seat: PerSeat, seat: int, card: str) -> PerSeat:
    return with_seat(per_seat, seat, tuple(held for held in per_seat[seat] if held != card))
