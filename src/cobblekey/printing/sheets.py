"""Lays cards out on sheets, each followed by its back for printing on both sides."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from cobblekey.art import Drawing
from cobblekey.printing.style import Size, Style

POKER = Size(63.5, 88.9)
TILE = Size(45, 45)
# What a home printer cannot reach. Three poker cards leave 6.35 mm on Letter.
_MARGIN = 6

Side = Drawing | Mapping[str, Any]
"""A drawing, or the facts of an Action Card for the template to set."""


class Card(NamedTuple):
    front: Side
    back: Side


def sheets(
    cards: Sequence[Card], size: Size, style: Style, caption: str, *, backs: bool
) -> Iterator[dict[str, Any]]:
    """The grid is centred, so a sheet turned on its long edge has its columns in reverse."""
    page = style.page
    across = int((page.width - 2 * _MARGIN) / size.width)
    down = int((page.height - 2 * _MARGIN) / size.height)
    left, top = (page.width - across * size.width) / 2, (page.height - down * size.height) / 2
    for start in range(0, len(cards), across * down):
        placed = [
            (left + at % across * size.width, top + at // across * size.height, card)
            for at, card in enumerate(cards[start : start + across * down])
        ]
        rows = -(-len(placed) // across)
        cuts = {
            "x": [left + column * size.width for column in range(across + 1)],
            "y": [top + row * size.height for row in range(rows + 1)],
        }
        fronts = [(x, y, card.front) for x, y, card in placed]
        yield {"size": size._asdict(), "cards": fronts, "cuts": cuts, "caption": caption}
        if backs:
            # No marks here: a printer that feeds a little askew would put them on the cards.
            mirrored = [(page.width - x - size.width, y, card.back) for x, y, card in placed]
            yield {"size": size._asdict(), "cards": mirrored, "cuts": None, "caption": None}
