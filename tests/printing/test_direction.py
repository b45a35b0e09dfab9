"""Right-to-left text prints in its own order, and code stays left to right."""

import tomllib
from pathlib import Path

from cobblekey.printing import Style, game_pdf
from tests.printing.reading import FIRST_SHEET, pages

SAMPLE = Path(__file__).parent.parent / "inputs" / "rtl-title.toml"


def from_the_left(letters, **changes):
    """Where these first appear on the card. They are Latin, so any computer has the font."""
    deck = tomllib.loads(SAMPLE.read_text(encoding="utf-8"))
    deck["actions"][0] |= changes
    sheet = pages(game_pdf("cobble", Style("a4"), deck))[FIRST_SHEET]
    # An Action Card lies on its side, with its left end lowest on the page.
    places = {letter.text: -letter.box.top for letter in reversed(sheet.letters())}
    return "".join(sorted(letters, key=places.__getitem__))


def test_the_last_word_of_an_arabic_title_is_on_the_left():
    assert from_the_left("4Ph", code="return True") == "Ph4"


def test_a_face_reads_from_the_right():
    assert from_the_left("QZ", title="Low", face=["א Q ב Z"]) == "ZQ"


def test_a_hebrew_name_does_not_reorder_its_line_of_code():
    assert from_the_left("789", title="Low", code="סכום = 7 + 8 + 9") == "789"
