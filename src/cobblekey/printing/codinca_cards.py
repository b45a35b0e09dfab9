"""Codinca's tiles, Key Cards and Spirit Cards."""

from cobblekey.art import Drawing
from cobblekey.art.drawing import CREAM, INK, slab, text
from cobblekey.art.lettering import ems
from cobblekey.art.patterns import key_rows
from cobblekey.art.tiles import ELEMENTS
from cobblekey.games.codinca.keys import group_of
from cobblekey.games.codinca.material import Material
from cobblekey.printing import pieces
from cobblekey.printing.sheets import Card
from cobblekey.printing.style import Style

_KEY_BACK = "#8F4A12"
_ROOM = 84


def tiles(style: Style) -> list[Card]:
    """Gold on the front and stone on the back."""
    return [
        Card(pieces.tile(name, "gold", style.low_ink), pieces.tile(name, "stone", style.low_ink))
        for name in ELEMENTS
        for _ in range(4)
    ]


def cards(material: Material, style: Style) -> list[Card]:
    back = pieces.temple_back(style.say("sheet.back.spirit"), pieces.TEAL, style.low_ink)
    spirits = zip(material.cards, material.traps, strict=True)
    return [
        *(_key(key, style) for key in material.keys),
        *(Card(_spirit(name, rows, style), back) for name, rows in spirits),
    ]


def _key(key: str, style: Style) -> Card:
    """The back names the group, because each player is dealt one key of each."""
    group = group_of(key)
    if style.low_ink:
        blank = pieces.frame(140)
    else:
        blank = slab(CREAM, pieces.EDGE, tall=True).body + pieces.frame(140, pieces.EDGE, "none")
    front = (
        blank
        + _line(style.say(f"codinca.group.{group}"), 21, 11, INK)
        + pieces.pattern(key_rows(key), style.low_ink).at(10.5, 29)
        + _line(style.say(f"sheet.key.{group}"), 118, 5.2, INK, 600)
        + _line(style.say("sheet.key.turn"), 126, 5.2, INK, 400)
    )
    label = style.say("sheet.back.key", group=group)
    return Card(Drawing(100, 140, front), pieces.temple_back(label, _KEY_BACK, style.low_ink))


def _spirit(name: str, rows: tuple[str, ...], style: Style) -> Drawing:
    ink = INK if style.low_ink else "#fff"
    uses = _line(style.say("sheet.spirit_uses"), 126, 5.2, ink, 600)
    return Drawing(
        100, 140, pieces.trap(rows, style.low_ink).body + _line(name, 12, 4.5, ink) + uses
    )


def _line(words: str, baseline: float, size: float, ink: str, weight: int = 800) -> str:
    return text(words, 50, baseline, min(size, _ROOM / ems(words)), ink, weight=weight)
