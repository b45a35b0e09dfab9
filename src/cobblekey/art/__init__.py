"""One SVG drawing of each card and tile, for the browser, print and notebooks.

Each function gives a ``Drawing``, and ``str`` of that is a standalone SVG document.
"""

from cobblekey.art.actions import ActionCardArt, action_card, action_cards
from cobblekey.art.code import code_lines
from cobblekey.art.drawing import Drawing, stored
from cobblekey.art.games import cover, emblem
from cobblekey.art.icons import icon
from cobblekey.art.numbers import number_card, shape
from cobblekey.art.patterns import key_pattern, trap_pattern
from cobblekey.art.symbols import sprite
from cobblekey.art.tiles import element, tile

__all__ = [
    "ActionCardArt",
    "Drawing",
    "action_card",
    "action_cards",
    "code_lines",
    "cover",
    "element",
    "emblem",
    "icon",
    "key_pattern",
    "number_card",
    "shape",
    "sprite",
    "stored",
    "tile",
    "trap_pattern",
]
