"""While a challenge's explanation is up, nobody's time runs and nothing covers it."""

from playwright.sync_api import expect

from tests.browser.card_player import CobblePlayer
from tests.browser.test_shared_device import assert_covered, open_hand, three_at_cobble
from tests.browser.test_table_actions import press, shared
from tests.server.harness import people, until

CHALLENGES = {"referee": "challenge"}


def test_the_time_to_answer_starts_when_the_explanation_is_dismissed(server, sit):
    table = three_at_cobble(server, people(3), options=CHALLENGES, answer_seconds=300)
    page = sit(table, 2)
    table.play(0, "lay 2,0=g1")
    table.play(1, "challenge")
    expect(page.locator(".ruling")).to_contain_text("is wrong")
    table.play(1, "lay 2,0=r6")
    until(lambda: table.look()["holding"] == [2])
    assert table.look()["answer_within"] > 300
    press(page, "OK", page.locator(".ruling"))
    until(lambda: table.look()["holding"] == [])
    assert table.look()["answer_within"] <= 300


def test_a_bots_quick_challenge_is_explained_under_the_cover(server, sit):
    table = three_at_cobble(server, [*shared(2), {"bot": "hard"}], options=CHALLENGES)
    page = sit(table, [0, 1])
    open_hand(page, "Ada")
    CobblePlayer(page).make("lay 2,0=g1", table.look(0)["view"])
    expect(page.locator(".ruling")).to_contain_text("is wrong")
    assert_covered(page)
    expect(page.locator(".dialog--cover")).to_have_count(0)
    press(page, "OK", page.locator(".ruling"))
    open_hand(page, "Bashir")
