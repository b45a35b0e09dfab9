"""The table page's frame: what it says, about whom, and that short screens show it."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import DEVICES, SHORT_SCREENS
from tests.browser.visibility import assert_in_sight
from tests.server.harness import people


def assert_always_in_sight(page, *selectors):
    for screen in SHORT_SCREENS:
        page.set_viewport_size(DEVICES[screen]["viewport"])
        for selector in selectors:
            assert_in_sight(page.locator(selector))


def stop(table):
    for seat in range(len(table.tokens)):
        assert table.ask("/stop", seat, {"agree": True}).status_code == 200


def test_a_question_leaves_the_board_most_of_a_short_screen(server, sit):
    table = server.table("league", people(6))
    page = sit(table, 0, "short phone")
    table.ask("/stop", 1, {"agree": True})
    for screen in SHORT_SCREENS:
        viewport = DEVICES[screen]["viewport"]
        page.set_viewport_size(viewport)
        for part in (".banner p", ".banner .button--main", ".status", ".top__menu"):
            assert_in_sight(page.locator(part))
        assert page.locator("main").bounding_box()["height"] > 0.75 * viewport["height"]


def test_a_timeout_shows_on_a_phone_until_it_is_dismissed(server, sit):
    table = server.table(seats=[*people(1), {"bot": "easy"}], turn_seconds=5)
    page = sit(table, 0, "short phone")
    note = page.locator(".table-note")
    expect(note).to_contain_text("You ran out of time")
    assert_in_sight(note)
    note.get_by_role("button", name="OK").click()
    expect(note).to_be_hidden()


def test_a_refused_take_back_shows_on_the_phone_that_asked(server, sit):
    table = server.table()
    asker = table.look()["to_move"]
    table.play_any()
    page = sit(table, asker, "short phone")
    table.ask("/take-back", asker, {"version": table.look()["version"]}).raise_for_status()
    table.ask("/take-back/answer", 1 - asker, {"agree": False}).raise_for_status()
    expect(page.locator(".table-note")).to_contain_text("said no to a take-back")
    assert_in_sight(page.locator(".table-note"))


def test_the_clock_says_when_it_waits_for_a_reader(server, sit):
    table = server.table(seats=[{"name": "W" * 30}, {"name": "M" * 30}], turn_seconds=120)
    mover = table.look()["to_move"]
    page = sit(table, 1 - mover, "short phone")
    clock = page.get_by_role("timer")
    table.ask("/hold", mover, {"hold": True}).raise_for_status()
    expect(clock).to_have_text("timer waits")
    assert_always_in_sight(page, ".status__clock")
    table.ask("/hold", mover, {"hold": False}).raise_for_status()
    expect(clock).to_contain_text("1:5")


def test_a_lent_seat_is_the_bots_turn(server, sit):
    table = server.table()
    mover = table.look()["to_move"]
    page = sit(table, mover)
    page.evaluate("""() => {
      const lead = document.querySelector(".status__lead");
      window.said = [];
      new MutationObserver(() => said.push(lead.textContent)).observe(lead, { childList: true });
    }""")
    table.ask(f"/seats/{mover}/bot", mover, {"level": "easy"}).raise_for_status()
    page.wait_for_function("() => said.includes('Your bot’s turn')")


@pytest.mark.parametrize(
    ("locale", "headline"),
    [
        ("en-GB", "You share the win with Sam (2), sam (3) and You (4)!"),
        ("es", "¡Compartes la victoria con Sam (2), sam (3) y You!"),
    ],
)
def test_a_shared_win_tells_everyone_apart_and_fits_short_screens(server, sit, locale, headline):
    table = server.table(seats=[{"name": name} for name in ("Ada", "Sam", "sam", "You")])
    stop(table)
    page = sit(table, 0, "short phone", locale=locale)
    expect(page.locator(".dialog__title")).to_have_text(headline)
    buttons = [f".dialog__buttons .button >> nth={at}" for at in (0, -1)]
    assert_always_in_sight(page, ".dialog__title", *buttons)


def test_nobody_is_you_on_a_shared_device(server, sit):
    table = server.table(seats=[seat | {"shared": True} for seat in people(2)])
    page = sit(table, [0, 1])
    page.get_by_role("dialog").get_by_role("button", name="I am").click()
    expect(page.locator(".status[data-mine]")).to_be_visible()
    expect(page.locator(".seat__name")).to_have_text(["Ada", "Bashir"])


def test_a_timeout_outlasts_the_cover_of_a_shared_phone(server, sit):
    table = server.table(seats=[seat | {"shared": True} for seat in people(2)], turn_seconds=6)
    page = sit(table, [0, 1], "short phone")
    page.get_by_role("dialog").get_by_role("button", name="I am").click()
    expect(page.locator(".status[data-mine]")).to_be_visible()
    page.get_by_role("dialog").get_by_role("button", name="Look at the table").click()
    assert "ran out of time" in page.locator(".table-note:visible").inner_text(timeout=1000)


@pytest.mark.parametrize("game", ["cobble", "league", "codinca"])
def test_a_replay_is_not_over_at_its_first_move(server, sit, game):
    table = server.table(game, people(4))
    table.play_any()
    stop(table)
    page = sit(table, 0, "laptop")
    page.get_by_role("button", name="Replay").click()
    expect(page.locator(".replay__where")).to_contain_text("Move 0 of")
    assert not re.search(r"game (is )?over", page.locator("main").inner_text(), re.IGNORECASE)
