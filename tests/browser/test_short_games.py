"""New table offers short games, the beginner bot, and hints that stop before the answer."""

from playwright.sync_api import expect

from cobblekey import new_game
from cobblekey.core.messages import say
from tests.browser.visibility import assert_in_sight
from tests.server.harness import people, refusal


def test_new_table_starts_a_short_game_against_a_beginner(server, person):
    page = person("short phone")
    page.goto("/new?game=cobble")
    page.get_by_label(say("option.rounds.label")).fill("6")
    page.get_by_label(say("option.level.label")).fill("1")
    page.locator("#seats select").last.select_option("bot:beginner")
    page.locator("#hints").select_option(label=say("site.settings.hints.clues"))
    page.locator("#create").click()
    page.wait_for_url("**/t/*")
    assert_in_sight(page.get_by_role("img", name="Round 1 of 6"))
    table = server.http.get(f"/api/tables/{page.url.rpartition('/')[2]}").json()
    assert (table["hint_steps"], table["seats"][1]["bot"]) == (2, "beginner")
    assert {card["level"] for card in table["view"]["material"]["actions"]} == {1}


def test_hints_can_stop_before_the_answer(start_server, sit):
    state = new_game("league", seed=3)
    table = start_server().plant(state, people(4), hint_steps=2)
    table.server.restart()
    assert refusal(table.ask("/hint", state.to_move, {"step": 3})) == (403, "hints_stop_early")
    page = sit(table, [state.to_move])
    page.get_by_role("button", name=say("coach.hint.button")).click()
    page.get_by_role("button", name=say("coach.hint.ask.2")).click()
    expect(
        page.get_by_text(say("coach.hint.title", {"step": 2, "count": 2}), exact=True)
    ).to_be_visible()
    expect(page.get_by_role("button", name=say("coach.hint.ask.3"))).to_have_count(0)
