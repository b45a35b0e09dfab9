"""Each game's reader, which takes figures from a finished game. The rest of the lab is generic."""

from collections.abc import Callable, Mapping
from itertools import groupby
from typing import NamedTuple

from cobblekey.core.state import State
from cobblekey.lab.balance import cards, keys
from cobblekey.lab.balance.json_types import Figures, GameFacts, PieceSummary


class Reader(NamedTuple):
    read: Callable[[State], tuple[Figures, dict[str, Figures]]]
    """A finished game's figures, which include ``turns``, and those of each piece."""
    describe: Callable[[Mapping[str, object], str], dict[str, PieceSummary]]
    """The fixed facts of each piece in some material, in a language."""
    section: str | None = None
    """The report's section on the pieces, as a key under ``balance`` in the catalogue."""
    fixed_columns: tuple[str, ...] = ()
    """The facts from ``describe`` that the pieces' table shows."""
    columns: tuple[str, ...] = ()
    """The figures that ``read`` gives for a piece."""
    plotted: tuple[str, ...] = ()
    """The ``columns`` that get a plot."""
    has_points: bool = False
    """Whether ``describe`` gives ``points``, ``chance`` and ``suggested_points`` to compare."""


_CARDS = Reader(
    cards.read,
    cards.describe,
    section="cards",
    fixed_columns=("title", "points", "chance"),
    columns=("solved", "dead", "earned"),
    plotted=("solved", "dead", "earned"),
    has_points=True,
)
_KEYS = Reader(
    keys.read,
    keys.describe,
    section="keys",
    columns=("cost", "claimed", "holder_wins"),
    plotted=("cost", "holder_wins"),
)
READERS = {"cobble": _CARDS, "league": _CARDS, "codinca": _KEYS}


def _read_turns(end: State) -> tuple[Figures, dict[str, Figures]]:
    """A turn is taken to be a seat's moves in a row."""
    seats = [step["seat"] for step in end.record()["moves"]]
    return {"turns": len(list(groupby(seats)))}, {}


_DEFAULT = Reader(_read_turns, describe=lambda material, language: {})


def reader_for(game: str) -> Reader:
    """A game with no entry gets a report on its seats and length alone."""
    return READERS.get(game, _DEFAULT)


def facts_of(start: State, end: State) -> GameFacts:
    whole, pieces = reader_for(end.game).read(end)
    return {"first": start.to_move, "whole": whole, "pieces": pieces}
