"""Number Cards and Asterisks. A card is its notation: ``b3``, ``*``."""

from typing import NamedTuple

COLOURS = ("blue", "green", "red", "yellow")
VALUES = range(8)
ASTERISK = "*"


class Face(NamedTuple):
    """What card code can read from a Number Card."""

    value: int
    colour: str


FACES = {f"{colour[0]}{value}": Face(value, colour) for colour in COLOURS for value in VALUES}
NUMBER_PILE_CARDS = frozenset([ASTERISK, *FACES])
