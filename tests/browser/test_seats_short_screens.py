"""The lobby, the cover and the votes keep their next action in sight on short screens."""

from playwright.sync_api import expect

from tests.browser.conftest import DEVICES, SHORT_SCREENS
from tests.browser.test_shared_device import three_at_cobble
from tests.browser.test_table_actions import choose, press
from tests.browser.visibility import assert_in_sight
from tests.server.harness import people


def assert_in_sight_on_each(within, *buttons, also=()):
    for screen in SHORT_SCREENS:
        within.page.set_viewport_size(DEVICES[screen]["viewport"])
        for name in buttons:
            assert_in_sight(within.get_by_role("button", name=name, exact=True))
        for selector in also:
            assert_in_sight(within.locator(selector))


def test_a_full_lobby_keeps_its_next_step_in_sight(server, sit):
    table = server.table("cobble", [*people(4), {}, {}])
    guest = sit(table, None, secure=False).locator(".lobby")
    assert_in_sight_on_each(guest, "Sit down", also=["#nickname"])
    host = sit(table, 0, host=True).locator(".lobby")
    assert_in_sight_on_each(host, "Let other devices in", also=[".invite__code"])
    friend = sit(table, 1, secure=False).locator(".lobby")
    assert_in_sight_on_each(friend, "Copy", also=[".invite__code"])


def test_a_shared_device_keeps_each_question_in_sight(server, sit):
    table = three_at_cobble(server, options={"referee": "challenge"}, turn_seconds=600)
    page = sit(table, [0, 1, 2], secure=False)
    dialog, banner = page.locator("dialog"), page.locator(".banner")
    assert_in_sight_on_each(dialog, "I am Ada", also=["h2"])
    press(page, "Look at the table")
    choose(page, "Players")
    press(page, "Move to another device", page.get_by_role("group", name="Ada"))
    assert_in_sight_on_each(dialog, "Copy", also=[".invite__qr"])
    press(page, "Close")

    table.play(0, "lay 2,0=g1")
    assert_in_sight_on_each(banner, "Someone does", "Nobody does", also=["p"])
    press(page, "Someone does")
    press(page, "Chen does")
    expect(page.locator(".ruling")).to_contain_text("is wrong")
    log = table.look()["view"]["log"]
    assert [event["seat"] for event in log if event["verb"] == "challenge"] == [2]
