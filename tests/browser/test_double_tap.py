"""The second tap of a double tap never presses a control that the first one brought."""

import pytest
from playwright.sync_api import expect

from tests.browser.person import Person


@pytest.mark.parametrize(("device", "using"), [("short phone", "touch"), ("laptop", "mouse")])
def test_a_button_that_replaces_another_ignores_the_second_tap(person, device, using):
    page = person(device)
    page.goto("/tutorial/cobble")
    player, button = Person(page, using), page.locator(".coach .button")
    expect(button).to_have_text("Show me")
    player.double_press(button, between=lambda: expect(button).not_to_have_text("Show me"))
    page.wait_for_timeout(500)
    expect(button).not_to_have_text("Show me")
    player.press(button)
    expect(button).to_have_text("Show me")


def test_a_dialog_outlasts_the_double_tap_that_opened_it(gather):
    _, (page, _) = gather(device="short phone")
    menu = page.locator(".dialog--menu")
    Person(page, "touch").double_press(page.locator(".top__menu"), between=menu.wait_for)
    page.wait_for_timeout(200)
    assert menu.is_visible()


def test_an_unchanged_button_takes_both_taps(server, sit):
    table = server.table()
    for _ in range(3):
        table.play_any()
    for seat in (0, 1):
        table.ask("/stop", seat, {"agree": True})
    page = sit(table, 0, "short phone")
    page.get_by_role("button", name="Replay").click()
    expect(page.locator(".replay__where")).to_contain_text("Move 0 of")
    Person(page, "touch").double_press(page.get_by_role("button", name="One move on"))
    expect(page.locator(".replay__where")).to_contain_text("Move 2 of")
