import html
import re
import string
from functools import cache
from importlib.resources import files
from xml.etree import ElementTree

import pytest
from fontTools.ttLib import TTFont
from hypothesis import given, settings
from hypothesis import strategies as st

from cobblekey import art
from cobblekey.art import lettering
from cobblekey.art.code import code_lines
from cobblekey.games import GAMES

SVG = "{http://www.w3.org/2000/svg}"


def card(**more):
    return {"id": "C1", "kind": "condition", "points": 2, "code": "return True", **more}


def face_texts(action):
    """The text elements below the band, which holds the kind and the points."""
    return list(ElementTree.fromstring(str(art.action_card(action))).iter(f"{SVG}text"))[2:]


def face_of(action):
    return [text.text for text in face_texts(action)]


@cache
def true_ems(letter):
    font = inter()
    bold = font.getGlyphSet(location={"wght": 700, "opsz": 14})
    return bold[font.getBestCmap()[ord(letter)]].width / font["head"].unitsPerEm


@cache
def inter():
    return TTFont(str(files("fontpkg_inter") / "files" / "Inter[opsz,wght].ttf"))


def test_a_card_shows_its_face_or_else_its_title_or_else_its_code():
    assert face_of(card(title="Rising values", face=["up", "up"])) == ["up", "up"]
    assert face_of(card(title="Rising values", face=[])) == ["Rising", "values"]
    assert face_of(card(title="", face=[])) == ["C1", "return True"]


def test_shapes_in_a_face_are_drawn_and_not_lettered():
    action = card(face=["▲ 0–2", "♥"])
    assert face_of(action) == ["0–2"]
    drawn = str(art.action_card(action))
    shown = [name for name in lettering.SHAPES.values() if art.shape(name).body in drawn]
    assert shown == ["green", "red"]


def test_markup_in_a_face_stays_text():
    assert face_of(card(face=["<b>&amp;", '"/></svg>'])) == ["<b>&amp;", '"/></svg>']


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.text(), st.lists(st.text(st.characters(codec=None)), max_size=2))
def test_any_text_gives_well_formed_svg(title, face):
    drawn = str(art.action_card(card(title=title, face=face)))
    assert ElementTree.fromstring(drawn.encode()).tag == f"{SVG}svg"


@settings(derandomize=True, max_examples=80, deadline=None)
@given(
    st.text(
        string.ascii_letters + string.digits + string.punctuation + "    éñ●■",
        min_size=1,
        max_size=90,
    )
)
def test_lettering_stays_on_the_card_in_the_real_font(title):
    for text in face_texts(card(title=title)):
        half = sum(map(true_ems, text.text)) * float(text.get("font-size")) / 2
        assert 4 <= float(text.get("x")) - half <= float(text.get("x")) + half <= 96
        assert 45 <= float(text.get("y")) <= 94


def test_a_long_title_wraps_whole_and_a_huge_one_is_cut():
    title = "Two reds and then a high blue"
    assert " ".join(face_of(card(title=title))) == title
    assert face_of(card(title="many words " * 100_000))[-1].endswith("…")


@pytest.mark.parametrize(
    "code",
    ['\nif card.value < 3:\n\n    return "<script>&"', 'note = """two\nlines"""\nreturn note', ""],
)
def test_highlighted_code_is_the_same_code_line_for_line(code):
    lines = art.code_lines(code)
    assert [html.unescape(re.sub(r"</?span[^>]*>", "", line)) for line in lines] == code.split("\n")
    assert all(line.count("<") == 2 * line.count("</span>") for line in lines)


def test_every_standard_card_is_drawn_with_its_whole_face():
    material = GAMES["cobble"].set_up(2, {}).material()
    shown = art.action_cards(material)
    assert list(shown) == [action["id"] for action in material["actions"]]
    for action in material["actions"]:
        written = re.sub("[ ●▲♥■]", "", "".join(action["face"]))
        assert "".join(face_of(action)).replace(" ", "") == written
        assert ElementTree.fromstring(shown[action["id"]]["tall"]).get("viewBox") == "0 0 100 140"
        assert '<span class="k">return</span>' in "".join(shown[action["id"]]["lines"])


def test_a_card_drawn_with_its_code_shows_no_title_or_face():
    action = {"id": "C1", "kind": "condition", "points": 2, "title": "Low", "face": ["0–3"]}
    drawing = art.action_card(action | {"code": "if card.value < 4:\n    return True"}, code=True)
    words = list(ElementTree.fromstring(str(drawing)).itertext())
    assert words == ["if", "2", "C1", "if card.value < 4:", "return True"]


def test_codinca_has_no_action_cards():
    assert art.action_cards(GAMES["codinca"].set_up(2, {}).material()) == {}


def test_every_line_of_a_right_to_left_face_reads_from_the_right():
    card = {"kind": "for", "points": 1, "face": ["אדום ♥ 3!", "Python?"]}
    texts = ElementTree.fromstring(str(art.action_card(card))).iterfind(".//{*}text")
    across = {each.text: float(each.get("x")) for each in texts}
    assert across["\u202b3!\u202c"] < across["\u202bאדום\u202c"]  # noqa: RUF001
    assert "\u202bPython?\u202c" in across


def test_a_right_to_left_name_in_code_is_set_apart_from_the_signs_beside_it():
    (line,) = code_lines("סכום = 3")
    assert '<span dir="auto" class="n">סכום</span>' in line
    assert line.count("dir=") == 1
