"""A name or a title in Arabic or Hebrew keeps its own order, and leaves the sentence's alone."""

import pytest

import cobblekey
from tests.browser.test_card_boards import POSITIONS

NAME = "דנה 7"
TITLE = "أقل من 4 في Python؟"
# The left edge of each of some words, in an element's text.
LEFT_EDGES = """(element, words) => words.map((word) => {
  const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const at = texts.currentNode.data.indexOf(word);
    if (at < 0) continue;
    const range = new Range();
    range.setStart(texts.currentNode, at);
    range.setEnd(texts.currentNode, at + word.length);
    return range.getBoundingClientRect().left;
  }
  throw new Error(`No ${word} in ${element.textContent}`);
})"""


def assert_from_the_left(element, *words):
    element.evaluate("(element) => { element.style.whiteSpace = 'nowrap'; }")
    edges = element.evaluate(LEFT_EDGES, list(words))
    assert edges == sorted(set(edges)), element.text_content()


@pytest.fixture
def page(server, sit):
    position = POSITIONS["league"]
    actions = {name: card | {"title": TITLE} for name, card in position["actions"].items()}
    state = cobblekey.from_position(position | {"actions": actions})
    seats = [{"name": NAME}, *({"name": f"Ada {seat}"} for seat in range(1, state.players))]
    table = server.plant(state, seats)
    table.play(0, str(next(move for move in state.legal_moves() if move.verb == "solve")))
    return sit(table, 1, "desktop")


def test_the_log_keeps_the_order_of_a_name_and_a_title(page):
    line = page.locator(".log .move__line", has_text="solved").first
    assert_from_the_left(line, "7", "דנה", "solved", "Python", "4", "أقل")


def test_a_band_keeps_the_order_of_its_title(page):
    assert_from_the_left(page.locator(".band__name:visible").first, "Python", "4", "أقل")


def test_a_name_does_not_reorder_a_row_of_a_trace(server, sit):
    position = POSITIONS["cobble"]
    card = position["actions"]["W"] | {"code": "סכום = 7\nreturn True"}
    state = cobblekey.from_position(position | {"actions": position["actions"] | {"W": card}})
    page = sit(server.plant(state), 0, "desktop")
    page.locator('[data-place="0,0"]').click()
    assert_from_the_left(page.locator(".step code").first, "סכום", "=", "7")
