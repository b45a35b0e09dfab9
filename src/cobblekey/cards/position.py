"""What positions of the two card games have in common, and what one seat sees of them."""

from typing import Generic, NamedTuple, TypeVar

from cobblekey.cards.hands import Cards, Hands
from cobblekey.core.move import Move

F = TypeVar("F")


class Run(NamedTuple):
    """Cards in the order that an Action Card reads them.

    On a Cobble table, ``home`` is the Action Card's cell and ``places`` has the cards' cells.
    """

    action: str
    cards: Cards
    home: int
    places: tuple[int, ...]


class Play(NamedTuple):
    """The cards that leave the hand, and the runs that they change.

    A play always has the right *shape*: it meets every rule that needs no code to be run.
    """

    seat: int
    move: Move
    cards: Cards
    runs: tuple[Run, ...]


class Position(NamedTuple, Generic[F]):
    """``face_up`` is the game's own part, which everyone sees.

    ``idle`` counts the turns in a row with no play, and ``gone`` holds the cards out of play.
    While a play is ``pending``, others may challenge it, and its cards are nowhere else. ``turns``
    counts the turns taken, in a game that has a limit on its rounds. ``starting_points`` is
    the part of each seat's score that a fair start gave, or empty if it gave none.
    """

    to_move: int
    scores: tuple[int, ...]
    face_up: F
    hands: Hands
    number_pile: Cards
    action_pile: Cards
    phase: str = "play"
    idle: int = 0
    gone: Cards = ()
    pending: Play | None = None
    ending: str | None = None
    turns: int = 0
    starting_points: tuple[int, ...] = ()


class Observation(NamedTuple, Generic[F]):
    """A position from one seat. ``held`` and ``piles`` count Number Cards, then Action Cards."""

    seat: int | None
    hand: Cards
    held: tuple[tuple[int, int], ...]
    piles: tuple[int, int]
    to_move: int
    scores: tuple[int, ...]
    face_up: F
    phase: str
    idle: int
    gone: Cards
    pending: Play | None
    ending: str | None
    turns: int
    starting_points: tuple[int, ...]
