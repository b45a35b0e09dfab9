"""The sprite: every drawing that does not depend on the deck, for a page to use by id."""

from collections.abc import Iterator
from functools import cache

from cobblekey.art import tiles
from cobblekey.art.drawing import Drawing, stored
from cobblekey.art.icons import ICONS, icon
from cobblekey.art.numbers import number_card, shape
from cobblekey.art.patterns import mark
from cobblekey.cards.numbers import ASTERISK, COLOURS, FACES

AVATARS = tuple(f"avatar-{name}" for name in (1, 2, 3, 4, 5, 6, "bot"))


@cache
def sprite() -> str:
    """A hidden SVG element of symbols, each shown by ``<svg><use href="#card-b3"/></svg>``."""
    symbols = "".join(drawing.symbol(name) for name, drawing in _drawings())
    return f'<svg xmlns="http://www.w3.org/2000/svg" display="none">{symbols}</svg>'


def _drawings() -> Iterator[tuple[str, Drawing]]:
    for card in (*FACES, ASTERISK):
        name = "asterisk" if card == ASTERISK else card
        yield f"card-{name}", number_card(card)
        yield f"hand-{name}", number_card(card, tall=True)
    for colour in COLOURS:
        yield f"shape-{colour}", shape(colour)
    for name in tiles.ELEMENTS:
        yield f"element-{name}", tiles.element(name)
        for face in tiles.FACES:
            yield f"tile-{name}-{face}", tiles.tile(name, face)
    for name, face in (("gold", "G"), ("stone", "S"), ("blank", ".")):
        yield f"mark-{name}", mark(face)
    for name in ("logo", "back-number", "back-action", *AVATARS):
        yield name, stored(name)
    for name in ICONS:
        yield f"icon-{name}", icon(name)
