"""Released addresses and the gallery's pages lead into the course."""

import pytest

from cobblekey.cards.deck import KINDS, standard_deck
from cobblekey.server.pages.course_links import unit_for

FIRST_UNITS = ("equals", "match", "totals", "while-loops", "lists", "functions")


@pytest.mark.parametrize(("step", "unit"), list(zip(KINDS, FIRST_UNITS, strict=True)))
def test_a_released_lesson_and_its_puzzles_lead_to_a_unit(server, step, unit):
    query = f"?level=1&topic={step}&rung=0"
    for path in (f"/learn/{step}", f"/puzzles/solves{query}", f"/puzzles/solves/7{query}"):
        answer = server.http.get(path, follow_redirects=True)
        assert (answer.url.path, answer.status_code) == (f"/course/{unit}", 200)


@pytest.mark.parametrize("query", ["topic=for", "rung=2", "topic=sets&rung=2"])
def test_any_other_link_still_opens_its_puzzle(server, query):
    assert server.http.get(f"/puzzles/solves/7?{query}").status_code == 200


def test_a_standard_card_links_to_the_unit_that_explains_it(server):
    units = {card["id"]: unit_for(card).id for card in standard_deck().to_json()["actions"]}
    expected = {"C3": "if-else", "F1": "for-loops", "S5": "match", "W4": "while-loops"}
    assert {card: units[card] for card in expected} == expected
    assert 'href="/course/if-else"' in server.http.get("/cards/C3").text
