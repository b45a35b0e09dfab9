"""Lays cards out on sheets, each followed by its back for printing on both sides.

The typed dicts here are what ``templates/cards.typ`` draws.
"""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from typing_extensions import TypedDict

from cobblekey.art import Drawing
from cobblekey.printing.listing import Listing
from cobblekey.printing.style import Size, Style

POKER = Size(63.5, 88.9)
TILE = Size(45, 45)
# The edge that a home printer cannot reach. Three poker cards leave 6.35 mm on Letter.
_MARGIN = 6

FaceLine = list[tuple[str, Drawing | str]]
"""Pieces that are each tagged ``shape`` or ``words``."""


class ActionFront(TypedDict):
    """An Action Card, or an ``extra`` card with more of its code. ``onward`` means more follows."""

    extra: bool
    id: str
    keyword: str
    points: str
    title: list[str]
    title_rtl: bool
    code: Listing
    note: str
    onward: bool
    face: list[FaceLine]
    face_rtl: bool


class ExtraBack(TypedDict):
    heading: str
    words: str


Side = Drawing | ActionFront | ExtraBack


class Card(NamedTuple):
    front: Side
    back: Side


class CutMarks(TypedDict):
    x: list[float]
    y: list[float]


class Sheet(TypedDict):
    """One page. Each of ``cards`` has its left and top edges, in millimetres."""

    size: dict[str, float]
    cards: list[tuple[float, float, Side]]
    cuts: CutMarks | None
    caption: str | None


def usual_caption(style: Style, backs: bool) -> str:
    return style.say("sheet.caption.both_sides" if backs else "sheet.caption.one_side")


def sheets(
    cards: Sequence[Card], size: Size, style: Style, caption: str, *, backs: bool
) -> Iterator[Sheet]:
    """The grid is centred, so a sheet turned on its long edge has its columns in reverse."""
    page = style.page
    across = int((page.width - 2 * _MARGIN) / size.width)
    down = int((page.height - 2 * _MARGIN) / size.height)
    left = (page.width - across * size.width) / 2
    top = (page.height - down * size.height) / 2
    for start in range(0, len(cards), across * down):
        placed = []
        for index, card in enumerate(cards[start : start + across * down]):
            row, column = divmod(index, across)
            placed.append((left + column * size.width, top + row * size.height, card))
        rows = math.ceil(len(placed) / across)
        cuts: CutMarks = {
            "x": [left + column * size.width for column in range(across + 1)],
            "y": [top + row * size.height for row in range(rows + 1)],
        }
        fronts = [(x, y, card.front) for x, y, card in placed]
        yield {"size": size._asdict(), "cards": fronts, "cuts": cuts, "caption": caption}
        if backs:
            # No cut marks here: a printer that feeds a little askew would put them on the cards.
            mirrored = [(page.width - x - size.width, y, card.back) for x, y, card in placed]
            yield {"size": size._asdict(), "cards": mirrored, "cuts": None, "caption": None}
