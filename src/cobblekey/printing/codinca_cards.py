"""Codinca's tiles, Key Cards and Spirit Cards."""

from cobblekey.art import Drawing, scenes
from cobblekey.art.drawing import CREAM, INK, slab, text
from cobblekey.art.lettering import ems
from cobblekey.art.patterns import key_rows
from cobblekey.art.tiles import ELEMENTS
from cobblekey.games.codinca.board import write_board
from cobblekey.games.codinca.keys import GROUPS, group_of
from cobblekey.games.codinca.material import Material, read_material, standard
from cobblekey.printing import pieces
from cobblekey.printing.components import Components, Picture
from cobblekey.printing.sheets import POKER, TILE, Card, sheets, usual_caption
from cobblekey.printing.style import Style

_KEY_BACK = "#8F4A12"
_MAX_LINE_WIDTH = 84


def components(material: object, style: Style, backs: bool) -> Components:
    data = standard() if material is None else read_material(material)
    caption = usual_caption(style, backs)
    # A tile is no use without its stone side, so that is printed even when backs are not.
    tile_caption = caption if backs else style.say("sheet.caption.tiles_to_glue")
    pages = [
        *sheets(_tiles(style), TILE, style, tile_caption, backs=True),
        *sheets(_cards(data, style), POKER, style, caption, backs=backs),
    ]
    return Components(name="", sheets=pages, facts={}, pictures=_pictures(data, style.low_ink))


def _pictures(material: Material, low_ink: bool) -> dict[str, Picture]:
    pictures = {"temple": Picture(pieces.board(write_board(material.layout), low_ink), 60)}
    # The last key of a group is kept, so each sample shows both faces if any key does.
    samples = {group_of(key): key for key in sorted(material.keys, key=_has_both_faces)}
    if keys := [pieces.key(samples[group], low_ink) for group in GROUPS if group in samples]:
        pictures["keys"] = Picture(scenes.row(keys), 20)
    return pictures


def _has_both_faces(key: str) -> bool:
    return "G" in key and "S" in key


def _tiles(style: Style) -> list[Card]:
    """Gold on the front and stone on the back."""
    return [
        Card(pieces.tile(name, "gold", style.low_ink), pieces.tile(name, "stone", style.low_ink))
        for name in ELEMENTS
        for _ in range(4)
    ]


def _cards(material: Material, style: Style) -> list[Card]:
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
    return text(words, 50, baseline, min(size, _MAX_LINE_WIDTH / ems(words)), ink, weight=weight)
