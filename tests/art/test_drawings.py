import re
from xml.etree import ElementTree

import pytest

from cobblekey import art
from cobblekey.cards.numbers import COLOURS, FACES
from cobblekey.games import GAMES
from cobblekey.server.pages.assets import STATIC

SVG = "{http://www.w3.org/2000/svg}"


def parsed(drawing):
    return ElementTree.fromstring(str(drawing))


def symbols():
    return {symbol.get("id"): symbol for symbol in parsed(art.sprite())}


def marks(drawing):
    """A 4×4 pattern read back from its drawing, top row first."""
    cells = list(parsed(drawing)[-1])
    faces = "".join(
        "G" if cell.find(f"{SVG}circle") is not None else "S" if cell[0].get("d") else "."
        for cell in cells
    )
    return [faces[start : start + 4] for start in range(0, 16, 4)]


def test_the_sprite_has_every_card_in_both_sizes_showing_its_value():
    drawn = symbols()
    for card, face in FACES.items():
        assert drawn[f"card-{card}"].get("viewBox") == "0 0 100 106"
        assert drawn[f"hand-{card}"].get("viewBox") == "0 0 100 140"
        assert "".join(drawn[f"card-{card}"].itertext()) == str(face.value)


def test_no_two_symbols_share_a_name_or_a_picture():
    drawn = list(parsed(art.sprite()))
    assert len({symbol.get("id") for symbol in drawn}) == len(drawn)
    assert len({b"".join(map(ElementTree.tostring, symbol)) for symbol in drawn}) == len(drawn)


def test_every_icon_that_a_script_or_template_names_is_drawn():
    files = [*STATIC.rglob("*.js"), *(STATIC.parent / "templates").glob("*.html")]
    source = "".join(file.read_text(encoding="utf-8") for file in files)
    named = {f"icon-{name}" for name in re.findall(r'\bicon\("([\w-]+)"\)', source)}
    assert named
    assert named <= symbols().keys()


def test_colours_differ_in_shape_too():
    outlines = {colour: parsed(art.shape(colour))[0].get("d") for colour in COLOURS}
    assert len(set(outlines.values())) == 4
    for card, face in FACES.items():
        shown = [colour for colour in COLOURS if outlines[colour] in str(art.number_card(card))]
        assert shown == [face.colour]
    assert all(outline in str(art.number_card("*")) for outline in outlines.values())


@pytest.mark.parametrize("game", GAMES)
def test_a_drawing_stands_alone_and_needs_no_style_or_id(game):
    for drawing in (art.cover(game), art.emblem(game)):
        root = parsed(drawing)
        assert root.tag == f"{SVG}svg"
        used = {name for element in root.iter() for name in element.attrib}
        assert not used & {"id", "style", "class", "href"}


@pytest.mark.parametrize(
    ("key", "rows"),
    [
        ("line:GGSS", ["....", "GGSS", "....", "...."]),
        ("diagonal:GSSG", ["G...", ".S..", "..S.", "...G"]),
        ("block:GSGS", ["....", ".GS.", ".SG.", "...."]),
        ("corners:GGGS", ["G..G", "....", "....", "S..G"]),
    ],
)
def test_a_key_is_drawn_in_its_reading_order(key, rows):
    assert marks(art.key_pattern(key)) == rows


def test_a_trap_is_drawn_top_row_first():
    rows = ["GGSS", "G..S", "S...", "SSGG"]
    assert marks(art.trap_pattern(rows)) == rows
