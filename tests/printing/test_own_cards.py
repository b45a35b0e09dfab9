"""A teacher's cards print whole, however long, and their words are never taken as markup."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cobblekey.cards.language.source import MAX_CHARACTERS, MAX_LINES
from cobblekey.core.errors import BadSetup
from cobblekey.printing import Style, game_pdf
from cobblekey.printing.deck_cards import CODE_BOX
from cobblekey.printing.listing import CONTINUATION, listings
from tests.printing.reading import FIRST_SHEET, MM, cut_out, pages, spelled, squeezed

LONGEST = {
    "most lines": "".join(f"v{n:02} = card.value  # {n:019}\n" for n in range(MAX_LINES - 1))
    + "return v98 > 3".ljust(40, "0"),
    "one line": "return True  # ".ljust(MAX_CHARACTERS, "W"),
    "deep": "".join(f"{'        ' * n}if card.value > {n}:\n" for n in range(11))
    + f"{'        ' * 11}return {' or '.join(['card.value'] * 20)}",
}
MARKUP = [
    '#panic("x") #read("box.typ")',
    "*b* _i_ $x$ `c` @r <l> // n",
    '</text><image href="a"/> &amp;',
    '"] \\u{41} {name} --- ...',
]


def deck(*cards, **more):
    actions = [{"id": "A1", "kind": "condition", "points": 2} | card for card in cards]
    return {"numbers": {"copies": 0, "asterisks": 0}, "actions": actions, **more}


def pieces(source):
    return cut_out(pages(game_pdf("cobble", Style("letter"), source))[FIRST_SHEET:])


@pytest.mark.parametrize("code", LONGEST.values(), ids=LONGEST)
def test_the_longest_cards_go_on_over_extra_cards_at_seven_points(code):
    printed = pieces(deck({"title": "Long", "code": code}))
    read = ""
    for at, (face, rear) in enumerate(printed):
        name = f"Extra{at}" if at else "A1"
        onward = at + 1 < len(printed)
        foot = name + (f"Thecodegoeson:seeExtra{at + 1}" if onward else "Condition·onecard")
        head = "ifLong" if at else "ifLong2"
        assert spelled(face).startswith(head)
        assert spelled(face).endswith(foot)
        assert spelled(rear).startswith(name if at else "()")
        # Only line numbers are smaller, so code that had shrunk would go missing here.
        read += spelled(each for each in face[len(head) : -len(foot)] if each.points > 6.99)
    assert read == squeezed(code)


def test_copies_share_their_extra_cards():
    printed = [spelled(face) for face, _ in pieces(deck({"copies": 3, "code": "x = 1\n" * 15}))]
    assert [face.endswith("seeExtra1") for face in printed] == [True, True, True, False]


@pytest.mark.parametrize("words", MARKUP)
def test_markup_stays_text(words):
    card = {"title": words, "face": [words], "code": f"return True  # {words}"}
    printed = pages(game_pdf("cobble", Style(), deck(card, name=words)))
    [(face, _)] = cut_out(printed[FIRST_SHEET:])
    assert spelled(face).count(squeezed(words)) == 3
    assert squeezed(words) in squeezed(printed[1].text)


def test_the_widest_words_stay_on_the_card():
    card = {"id": "W" * 40, "points": 1000, "title": "M" * 60, "face": ["Q" * 30] * 2}
    [(face, _)] = pieces(deck(card | {"kind": "switch", "code": "return True"}))
    assert re.fullmatch("matchM{60}1000returnTrueW{40}Switch·onecardQ{60}", spelled(face))


def test_control_characters_and_other_alphabets_do_no_harm():
    card = {"title": "a\x00\ud800\nb Ελλάδα", "face": ["", "\u202e"], "code": "return 1  # 日本語"}
    [(face, _)] = pieces(deck(card, name="\ud800"))
    assert spelled(face).startswith(squeezed("if a b Ελλάδα 2 return 1 #"))


def test_a_deck_of_thousands_is_refused_with_the_limit():
    with pytest.raises(BadSetup, match="more than 2000 printed cards"):
        game_pdf("cobble", Style(), {"numbers": {"copies": 100}, "actions": []})


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.lists(st.text('    ab"#(\t', max_size=150), max_size=20))
def test_a_listing_fits_its_box_and_keeps_each_line_and_its_indent(lines):
    lines = [*lines, "end"]
    read = []
    for part in listings("\n".join(lines), CODE_BOX):
        em = part["size"] * MM
        assert part["size"] >= 7
        assert len(part["rows"]) * part["leading"] * em <= CODE_BOX.height
        for row in part["rows"]:
            text = "".join(words for words, _ in row["spans"])
            assert (part["gutter"] + len(text) * 0.6) * em <= CODE_BOX.width
            read.append(read.pop() + text if row["label"] == CONTINUATION else text)
    for found, line in zip(read, lines, strict=True):
        written = line.expandtabs(4).rstrip()
        assert squeezed(found) == squeezed(written)
        assert found.startswith(written[:20])
