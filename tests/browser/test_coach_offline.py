"""On the learning pages, a request that fails says so and can be tried again."""

import pytest
from playwright.sync_api import expect

import cobblekey
from cobblekey.core.messages import say
from tests.browser.accessibility import assert_accessible
from tests.browser.card_player import CobblePlayer
from tests.browser.test_card_boards import POSITIONS
from tests.browser.test_coach_truth import open_chapter
from tests.browser.test_puzzles import button, opened, told
from tests.browser.test_table_actions import press
from tests.browser.visibility import assert_in_sight


@pytest.fixture
def page(person):
    return person("short phone", tolerate="ERR_FAILED")


def fail_then_retry(page, action, requests="**/api/**"):
    page.route(requests, lambda route: route.abort())
    action()
    dialog = page.get_by_role("alertdialog")
    expect(dialog).to_contain_text(say("link.unreachable"))
    assert_in_sight(dialog.get_by_role("button"))
    page.unroute(requests)
    press(page, "Try again", dialog)
    expect(dialog).to_have_count(0)


def test_the_tutorial_goes_on_after_a_failure(page):
    fail_then_retry(page, lambda: page.goto("/tutorial/cobble"), "**/js/boards/cobble.js")
    told(page, "tutorial.cobble.kickoff.task")
    open_chapter(page, "cobble", 1)
    player = CobblePlayer(page, "touch")
    # The trace comes last, and must not be the request that fails.
    with page.expect_response("**/api/practice/trace"):
        player.put("r6", "0,1")
    player.button("play").wait_for()
    fail_then_retry(page, player.button("play").tap)
    told(page, "tutorial.right")
    fail_then_retry(page, lambda: press(page, "Next"))
    told(page, "tutorial.cobble.loop.task")


def test_the_gallery_and_a_puzzle_go_on_after_a_failure(page):
    fail_then_retry(page, lambda: page.goto("/cards/F3"))
    page.locator(".inspector .verdict--good").wait_for(state="attached")
    fail_then_retry(page, page.locator(".tray--misses .pick").first.tap)
    page.locator(".inspector .verdict--bad").wait_for(state="attached")

    puzzle = opened(page, "solves", 11, 1)
    choice = button(page, f"puzzle.solves.{puzzle.answers[0]}")
    choice.wait_for()
    fail_then_retry(page, choice.tap)
    told(page, "puzzle.right")


def test_a_puzzle_that_is_slow_to_come_says_so(page):
    held = []
    page.route("**/api/puzzles/**", lambda route: held.append(route))
    with page.expect_request("**/api/puzzles/**"):
        page.goto("/puzzles/best-play/11?level=1")
    waiting = page.get_by_text(say("table.getting_ready"))
    assert_in_sight(waiting)
    held[0].continue_()
    page.locator(".board").wait_for()
    expect(waiting).to_have_count(0)


def test_a_review_says_when_a_retry_fails_too(server, sit):
    state = cobblekey.from_position(POSITIONS["cobble"]).play("pass").stop()
    page = sit(server.plant(state), 0, tolerate="ERR_FAILED")
    page.route("**/api/**/review?*", lambda route: route.abort())
    page.get_by_role("link", name="Review").click()
    dialog = page.get_by_role("alertdialog")
    press(page, "Try again", dialog)
    expect(dialog).to_contain_text(say("coach.retry.still"))
    assert_accessible(page)
    page.unroute("**/api/**/review?*")
    press(page, "Try again", dialog)
    expect(page.locator(".dialog--review")).to_be_visible()
