"""Cobble the Code, CODR League and Codinca. The names here are the whole public interface."""

from cobblekey.bots import Bot, bot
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
from cobblekey.games import from_position, from_record, new_game

__all__ = [
    "BadRecord",
    "BadSetup",
    "Bot",
    "CobblekeyError",
    "IllegalMove",
    "MalformedMove",
    "Move",
    "State",
    "TooComplex",
    "View",
    "bot",
    "from_position",
    "from_record",
    "new_game",
]
