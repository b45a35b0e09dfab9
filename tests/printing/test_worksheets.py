import re

import pytest

from cobblekey.cards.deck import standard_deck
from cobblekey.core.messages import say
from cobblekey.games.codinca.keys import group_of
from cobblekey.learning.puzzles import puzzle
from cobblekey.printing import Style, Worksheets
from tests.printing.reading import Box, pages, squeezed

ADDRESS = re.compile(r"/puzzles/([\w-]+)/(\d+)\?level=(\d)")


def printed(sheets, style):
    """The pupils' pages and the key's, and the puzzles that the key's addresses lead to."""
    leaves = pages(sheets.pdf(style))
    title = style.say("sheet.work.key", game=sheets.game)
    start = next(at for at, page in enumerate(leaves) if title in page.text)
    found = ADDRESS.findall("".join(page.text for page in leaves[start:]))
    made = [puzzle(kind, int(seed), level=int(n), topic=sheets.topic) for kind, seed, n in found]
    return leaves[:start], leaves[start:], made


def words(leaves):
    return squeezed("".join(page.text for page in leaves))


@pytest.mark.parametrize("style", [Style(), Style("letter", True, "es")], ids=["a4", "letter"])
def test_each_puzzle_shows_its_code_and_the_key_has_its_answer(style):
    questions, key, made = printed(Worksheets("cobble", 12, seed=1), style)
    assert [each.level for each in made] == [1] * 4 + [2] * 4 + [3] * 4
    assert len(questions) % 2 == 0, "the key would be on the back of a pupil's page"
    answers = ADDRESS.split("".join(page.text for page in key))[4::4]
    for each, answer in zip(made, answers, strict=True):
        for action in each.position["actions"].values():
            assert squeezed(action["code"]) in words(questions)
        right = each.answers[0]
        if each.kind == "solves":
            expected = style.say(f"puzzle.solves.{right}")
        elif each.kind == "asterisk":
            expected = ", ".join(style.say(f"card.{card}") for card in right.split())
        elif each.kind == "wrong-play":
            expected = style.say("puzzle.wrong-play.caught", number=each.choices.index(right) + 1)
        else:
            expected = style.say("puzzle.best-play.found", count=each.points)
        assert squeezed(answer).startswith(squeezed(expected))


def test_no_title_gives_a_card_away():
    questions, _, made = printed(Worksheets("league", 6, seed=2), Style())
    titles = [standard_deck().actions[each.card].title for each in made]
    assert {each.kind for each in made} == {"solves", "asterisk"}
    assert [title for title in titles if squeezed(title) in words(questions)] == []


def test_the_largest_puzzles_stay_on_the_page():
    for page in pages(Worksheets("cobble", 20, seed=3, level=3).pdf(Style("letter"))):
        printable = Box(12, 12, page.width - 12, page.height - 6)
        assert all(printable.holds(letter.box) for letter in page.letters())


def test_the_codinca_key_spells_out_moves_that_match_the_key():
    questions, key, made = printed(Worksheets("codinca", 3, seed=5), Style())
    assert squeezed(say("sheet.back.spirit")) in words(questions)
    ways = [line for line in key[0].text.split("2. Match")[0].splitlines() if "→" in line]
    assert ways
    assert all(made[0].is_right(way.replace(" and", "").replace("→", ";")) for way in ways)


def test_each_codinca_puzzle_says_where_its_key_may_lie():
    questions, _, made = printed(Worksheets("codinca", 8, seed=5, level=1), Style())
    groups = [group_of(each.position["keys"][0][0]) for each in made]
    assert "corners" in groups
    assert words(questions).count("any3×3square") == groups.count("corners")
    for group in groups:
        assert squeezed(say(f"sheet.how.shape.{group}")) in words(questions)


def test_a_seed_repeats_a_set_and_a_topic_narrows_it():
    sheets = Worksheets("league", 4, seed=9, topic="while-loops")
    assert sheets.pdf(Style()) == Worksheets("league", 4, 9, topic="while-loops").pdf(Style())
    assert {each.concept for each in printed(sheets, Style())[2]} == {"while-loops"}
