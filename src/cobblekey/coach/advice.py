"""What the coach would do in a seat's place, before it is put into words."""

from collections.abc import Sequence
from importlib import import_module
from typing import Any, NamedTuple, Protocol, cast

from cobblekey.core.state import State, View


class Sentence(NamedTuple):
    key: str
    facts: dict[str, Any]


class Clue(NamedTuple):
    """One step of a hint, with the places on the board and the cards in the hand that it means."""

    sentences: Sequence[Sentence]
    places: Sequence[str] = ()
    cards: Sequence[str] = ()


class Advice(NamedTuple):
    moves: tuple[str, ...]
    clues: tuple[Clue, Clue, Clue]


class Verdict(NamedTuple):
    """A turn beside the best that its player could see. ``got`` and ``could`` share a unit."""

    played: tuple[str, ...]
    best: tuple[str, ...]
    got: int
    could: int
    cost: int
    wrong: dict[str, Any] | None = None


class Adviser(Protocol):
    """What a game's module here supplies."""

    def advise(self, view: View) -> Advice: ...

    def begins_turn(self, before: State | None, state: State) -> bool: ...

    def judge(self, states: Sequence[State], moves: Sequence[str]) -> Verdict:
        """Judge one turn from its moves, and the states before, between and after them."""


def adviser_for(game: str) -> Adviser:
    module = "card_games" if game in ("cobble", "league") else game
    return cast(Adviser, import_module(f"cobblekey.coach.{module}"))


def sentence(key: str, /, **facts: Any) -> Sentence:
    return Sentence(f"coach.hint.{key}", facts)
