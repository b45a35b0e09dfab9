"""What a game's material contributes to its PDF."""

from typing import NamedTuple

from cobblekey.art import Drawing
from cobblekey.printing.sheets import Sheet


class Picture(NamedTuple):
    drawing: Drawing
    height: float
    """In millimetres."""


class Components(NamedTuple):
    name: str
    """The name of a user's own deck, or empty."""
    sheets: list[Sheet]
    facts: dict[str, int]
    """Values that the rules sheet's messages quote."""
    pictures: dict[str, Picture]
    """By the section of the rules sheet that each illustrates."""
