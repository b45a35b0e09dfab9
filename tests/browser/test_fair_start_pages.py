"""A fair start is offered on New table, and its points are explained wherever they show."""

from playwright.sync_api import expect

from cobblekey import new_game
from cobblekey.core.messages import say
from tests.browser.visibility import assert_in_sight
from tests.server.harness import people


def test_a_table_that_can_have_no_points_says_so(person):
    page = person("short phone")
    page.goto("/new?game=cobble")
    page.get_by_label(say("option.fair_start.label")).check()
    page.get_by_label(say("option.rounds.label"), exact=True).fill("5")
    page.locator("#seats select").last.select_option("bot:beginner")
    page.locator("#create").click()
    page.wait_for_url("**/t/*")
    assert_in_sight(page.locator(".table-note", has_text=say("fair_start.not_fitted")))


def test_starting_points_are_shown_at_the_start_and_in_the_final_score(start_server, sit):
    state = new_game("league", seed=3, fair_start=True)
    points = max(state.scores)
    server = start_server()
    begun, ended = (server.plant(each, people(4)) for each in (state, state.stop()))
    server.restart()
    page = sit(begun, [state.to_move], "short phone")
    assert_in_sight(page.locator(".table-note", has_text=f"+{points}."))
    page = sit(ended, [state.to_move])
    expect(page.locator(".result--won")).to_contain_text(f"0 + {points} starting points")


def test_the_rules_page_lists_the_points_that_are_dealt(person):
    page = person()
    page.goto("/rules/league")
    points = sorted(set(new_game("league", 6, fair_start=True).scores))
    expect(page.locator(".starting-points tr").last).to_contain_text(", ".join(map(str, points)))


def test_a_review_leaves_a_small_screen_to_the_coach(server, sit):
    start = new_game("league", seed=3, fair_start=True)
    page = sit(server.plant(start.play("pass").stop()), start.to_move, "short phone")
    page.get_by_role("link", name="Review").click()
    page.get_by_role("button", name="Go through every turn").click()
    page.get_by_role("button", name="Try", exact=True).click()
    expect(page.locator(".status")).to_contain_text("Your turn")
    expect(page.locator(".table-note", has_text="Fair start")).to_be_hidden()
