from collections import Counter
from itertools import pairwise

import pypdfium2.raw as raw
import pytest

from cobblekey.cards.deck import standard_deck
from cobblekey.core.errors import BadSetup
from cobblekey.core.messages import catalogue, languages, say
from cobblekey.games import GAMES
from cobblekey.printing import Style, game_pdf, printable_games
from cobblekey.printing.games import PRINT_LAYOUTS
from cobblekey.printing.rules_sheet import SECTIONS
from tests.printing.reading import FIRST_SHEET, Box, cut_out, pages, spelled, squeezed, standard

SIZES = {"a4": (210, 297), "letter": (215.9, 279.4)}
ONE_CARD = {
    "numbers": {"copies": 0, "asterisks": 0, "points": 3, "asterisk_points": 9},
    "actions": [{"id": "A", "kind": "for", "points": 1, "code": "return True"}],
}
papers = pytest.mark.parametrize("paper", SIZES)


def gaps(cuts):
    return [far - near for near, far in pairwise(cuts)]


@papers
def test_pages_fit_the_paper_and_cards_are_poker_size(paper):
    printed = standard("cobble", paper)
    assert len(printed) == 30
    for page in printed:
        assert (page.width, page.height) == pytest.approx(SIZES[paper], abs=0.01)
    for front in printed[FIRST_SHEET:-2:2]:
        across, down = front.cuts()
        assert gaps(across) == pytest.approx([63.5] * 3, abs=0.02)
        assert gaps(down) == pytest.approx([88.9] * 3, abs=0.02)


@papers
def test_every_card_is_printed_with_its_own_back_behind_it(paper):
    pieces = cut_out(standard("cobble", paper, True)[FIRST_SHEET:])
    numbers = Counter(spelled(face) for face, rear in pieces if spelled(rear) == "NumberCard")
    colours = ("blue", "green", "red", "yellow")
    assert numbers == {"": 4} | {f'{n}{n}"{colour}"': 2 for n in range(8) for colour in colours}
    actions = [spelled(face) for face, rear in pieces if spelled(rear) == "()ActionCard"]
    assert len(actions) == len(standard_deck().actions) == len(pieces) - numbers.total()


@papers
@pytest.mark.parametrize("low_ink", [False, True])
def test_each_standard_card_holds_all_its_code_at_eight_points_or_more(paper, low_ink):
    faces = [face for face, _ in cut_out(standard("cobble", paper, low_ink)[FIRST_SHEET:])]
    for card in standard_deck().actions.values():
        code = squeezed(card.code)
        [face] = [face for face in faces if code + card.id in spelled(face)]
        start = spelled(face).index(code)
        assert spelled(face)[:start].endswith(squeezed(f"{card.title}{card.points}"))
        assert min(letter.points for letter in face[start : start + len(code)]) >= 8


@papers
def test_codinca_has_its_tiles_keys_and_spirit_cards(paper):
    printed = standard("codinca", paper)
    across, down = printed[FIRST_SHEET].cuts()
    assert gaps(across) + gaps(down) == pytest.approx([45] * 8, abs=0.02)
    pieces = [(spelled(face), spelled(rear)) for face, rear in cut_out(printed[FIRST_SHEET + 2 :])]
    for group in ("Line", "Diagonal", "Block", "Corners"):
        assert [rear for face, rear in pieces if face.startswith(group)] == [f"Key:{group}"] * 6
    spirits = [
        face.removesuffix("Push·Rotate·Trap") for face, rear in pieces if rear == "SpiritCard"
    ]
    assert spirits == [f"T{number}" for number in range(1, 21)]


def test_codinca_data_replaces_the_keys_and_traps():
    keys = {"line": ["GGGG"], "diagonal": [], "block": [], "corners": ["GSGS"]}
    data = {
        "layout": ["EEEE", "aaaa", "FFFF", "wwww"],
        "keys": keys,
        "traps": {"Mine": ["GS.."] * 4},
    }
    pieces = cut_out(pages(game_pdf("codinca", Style(), data))[FIRST_SHEET + 2 :])
    assert [spelled(rear) for _, rear in pieces] == ["Key:Line", "Key:Corners", "SpiritCard"]
    assert spelled(pieces[-1][0]).startswith("Mine")


@pytest.mark.parametrize("game", ["cobble", "codinca"])
def test_all_is_vectors_in_our_two_fonts_and_they_are_embedded(game):
    fonts = set()
    for page in standard(game):
        assert page.objects(raw.FPDF_PAGEOBJ_IMAGE) == []
        for words in page.objects(raw.FPDF_PAGEOBJ_TEXT):
            font = words.get_font()
            fonts.add((font.get_base_name().split("+")[-1].split("-")[0], font.is_embedded))
    assert ("Inter", True) in fonts <= {("Inter", True), ("JetBrainsMono", True)}


@pytest.mark.parametrize("game", ["cobble", "codinca"])
def test_low_ink_takes_under_a_quarter_of_the_ink(game):
    full, low = (sum(page.ink() for page in standard(game, "a4", low)) for low in (False, True))
    assert low < full / 4


def test_without_backs_only_the_tiles_keep_theirs():
    printed = pages(game_pdf("codinca", Style(), backs=False))[FIRST_SHEET:]
    assert [bool(page.slots()) for page in printed] == [True, False, *[True] * 5]
    assert "Glue" in printed[0].text


@papers
@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("game", GAMES)
def test_the_rules_take_one_page_and_the_score_pad_the_next(game, language, paper):
    source = None if game == "codinca" else ONE_CARD
    rules, pad, *_ = pages(game_pdf(game, Style(paper, language=language), source))
    letters = rules.letters()
    ending = squeezed(say(f"sheet.rules.{game}_end.end", language=language))
    assert letters[spelled(letters).index(ending)].points >= 10
    body = [letter for letter in letters if letter.points >= 10]
    assert all(Box(13, 13, rules.width - 13, rules.height - 18).holds(each.box) for each in body)
    assert say("sheet.pad.title", {"game": game}, language) in pad.text


def test_every_rule_is_on_some_sheet():
    printed = squeezed("".join(standard(game)[0].text for game in GAMES))
    rules = [key for key in catalogue() if key.startswith("sheet.rules.")]
    worded = {key: say(key, {"number": 1, "asterisk": 0}).replace("**", "") for key in rules}
    assert rules
    assert [key for key in rules if squeezed(worded[key]) not in printed] == []


def test_the_rules_give_the_points_of_the_deck_that_is_printed():
    rules = pages(game_pdf("cobble", Style(), ONE_CARD))[0]
    assert squeezed("3 for a Number Card, 9 for an Asterisk") in squeezed(rules.text)


def test_standard_cards_are_titled_in_the_language_asked_for():
    printed = "".join(page.text for page in standard("league", language="es"))
    assert say("standard_deck.C1.title", language="es") in printed
    assert standard_deck().actions["C1"].title not in printed


def test_a_game_with_no_layout_is_not_offered_and_is_refused(monkeypatch):
    monkeypatch.delitem(PRINT_LAYOUTS, "league")
    assert printable_games() == ["cobble", "codinca"]
    with pytest.raises(BadSetup, match="“league” cannot be printed"):
        game_pdf("league", Style())


def test_the_rules_sheet_lists_every_passage_of_the_catalogue():
    listed = {
        f"sheet.rules.{section}.{passage}"
        for section, passages in SECTIONS.items()
        for passage in ["title", *passages]
    }
    assert listed == {key for key in catalogue() if key.startswith("sheet.rules.")}
