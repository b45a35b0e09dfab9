"""Cobble the Code, CODR League and Codinca. The names here are the whole public interface."""

import typing as _typing
from importlib import import_module as _import_module

from cobblekey.bots import Bot, bot
from cobblekey.coach.hints import Hint, hint
from cobblekey.coach.reviews import Review, review
from cobblekey.core import display as _display
from cobblekey.core.errors import (
    BadRecord,
    BadSetup,
    CobblekeyError,
    IllegalMove,
    MalformedMove,
    TooComplex,
)
from cobblekey.core.move import Move
from cobblekey.core.state import State, View
from cobblekey.decks.loader import new_game
from cobblekey.games import from_position, from_record, view_from_json
from cobblekey.learning.puzzles import puzzle

if _typing.TYPE_CHECKING:
    from cobblekey.learning.check_up import check_up
    from cobblekey.learning.counterexample import counterexample

__all__ = [
    "BadRecord",
    "BadSetup",
    "Bot",
    "CobblekeyError",
    "Hint",
    "IllegalMove",
    "MalformedMove",
    "Move",
    "Review",
    "State",
    "TooComplex",
    "View",
    "bot",
    "check_up",
    "counterexample",
    "from_position",
    "from_record",
    "hint",
    "new_game",
    "puzzle",
    "review",
    "view_from_json",
]


def _picture(views: list[View]) -> str:
    # Imported here because only a notebook needs the art.
    from cobblekey.art.pictures import picture

    return picture(views)


_display.set_renderer(_picture)

# Hidden from type checkers: with a module __getattr__, they would accept any misspelled name.
if not _typing.TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        # Lazy, because the adapters import NumPy.
        if name == "adapters":
            return _import_module("cobblekey.adapters")
        # Lazy, because most programs only play the games.
        if name == "check_up":
            return _import_module("cobblekey.learning.check_up").check_up
        if name == "counterexample":
            return _import_module("cobblekey.learning.counterexample").counterexample
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
