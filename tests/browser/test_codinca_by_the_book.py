"""By the book: the switch on the new-table page, and claimed keys that turn face down."""

import re

from playwright.sync_api import expect

from cobblekey import from_position
from cobblekey.core.messages import say
from tests.browser.accessibility import assert_accessible
from tests.browser.test_site import table_reached
from tests.browser.visibility import assert_in_sight

ONE_FLIP_FROM_A_KEY = {
    "game": "codinca",
    "to_move": 0,
    "board": ["EEEe", "ffaF", "AwwF", "aAWW"],
    "elements": ["earth", "fire"],
    "keys": [["line:GGGG", "block:SSSS"], ["diagonal:GGGG"]],
    "spirits": [[], []],
    "traps": {},
}
FACES = "gold, gold, gold, gold"


def create(page, server):
    page.get_by_role("button", name="Create the table").click()
    return table_reached(page, server)


def test_the_switch_sets_each_games_printed_rules_and_follows_the_form(person, server):
    page = person("short phone")
    page.goto("/new?game=cobble")
    switch = page.get_by_label("By the book")
    switch.check()
    expect(page.get_by_label("Referee")).to_have_value("challenge")
    expect(page.get_by_label("Time to challenge")).to_be_visible()
    expect(page.get_by_label("Claimed keys")).to_be_hidden()
    page.get_by_label("Referee").select_option("strict")
    expect(switch).not_to_be_checked()
    switch.check()
    page.get_by_role("radio", name="Codinca").check()
    expect(page.get_by_label("Blind Traps")).to_be_checked()
    table = create(page, server)
    assert (table["options"]["blind_traps"], table["keys_face_down"]) == (True, True)

    page.goto("/new?game=codinca")
    switch.check()
    switch.uncheck()
    table = create(page, server)
    assert (table["options"]["blind_traps"], table["keys_face_down"]) == (False, False)


def test_a_claimed_key_is_shown_and_then_turned_over_everywhere(own_server, sit):
    table = own_server.plant(from_position(ONE_FLIP_FROM_A_KEY), keys_face_down=True)
    page = sit(table, 1, "short phone", tolerate="ERR_CONNECTION|WebSocket")
    page.locator(".own-keys").wait_for()
    table.play(0, "flip d4")
    shown = page.locator(".showing")
    expect(shown).to_contain_text("Ada shows a Line key")
    expect(shown.get_by_role("img")).to_have_accessible_name(FACES)
    assert_in_sight(page.locator(".turn-bar__instruction"))
    expect(shown).to_have_count(0)
    expect(page.locator(".tile--claimed")).to_have_count(0)
    assert_turned_over(page)

    table.play_any()
    own_server.restart()
    page.reload()
    page.locator(".own-keys").wait_for()
    assert shown.count() == 0
    assert_turned_over(page)
    assert_accessible(page)


def assert_turned_over(page):
    log = page.locator(".log")
    expect(log).to_contain_text("Ada claimed a key")
    expect(log).not_to_contain_text(re.compile(f"Line|{FACES}"))
    expect(log.locator(".pattern")).to_have_count(0)
    page.locator(".own-keys .key-card").first.click()
    claimed = page.locator('.claim:has-text("Ada") .key-card').last
    expect(claimed).to_have_accessible_name(say("codinca.keys.face_down"))
    expect(claimed.locator("use")).to_have_count(0)
    page.keyboard.press("Escape")


def test_a_player_whose_board_opens_after_the_claim_is_still_shown_the_key(server, sit):
    claimed = from_position(ONE_FLIP_FROM_A_KEY).play("flip d4")
    page = sit(server.plant(claimed, keys_face_down=True), 1)
    expect(page.locator(".showing")).to_contain_text("Ada shows a Line key")


def test_claimed_keys_stay_face_up_at_any_other_table(server, sit):
    page = sit(server.plant(from_position(ONE_FLIP_FROM_A_KEY).play("flip d4")), 1)
    expect(page.locator(".log")).to_contain_text(f"Ada claimed a Line key. It is {FACES}")
    expect(page.locator(".showing")).to_have_count(0)
