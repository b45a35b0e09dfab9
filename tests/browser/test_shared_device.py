"""A device that has been shared shows a hand only after its owner asks."""

import pytest
from playwright.sync_api import expect

import cobblekey
from tests.browser.card_player import CobblePlayer
from tests.browser.person import Person
from tests.browser.test_card_boards import POSITIONS
from tests.browser.test_table_actions import choose, press, shared
from tests.server.harness import people

HANDS = {"Ada": "g5", "Bashir": "r6", "Chen": "b7"}


def three_at_cobble(server, seats=None, to_move=0, options=None, **settings):
    hands = [*POSITIONS["cobble"]["hands"], ["b7", "b0"]]
    position = POSITIONS["cobble"] | {"scores": [0, 0, 0], "hands": hands, "to_move": to_move}
    state = cobblekey.from_position(position, **options or {})
    return server.plant(state, seats or shared(3), **settings)


def ticket_for(table, seat):
    return table.ask(f"/seats/{seat}/ticket", table.host_token, {}).json()["ticket"]


def follow_seat_link(page, table, seat):
    page.goto(f"/t/{table.code}#seat={ticket_for(table, seat)}")
    expect(page).to_have_url(f"/t/{table.code}")


def move_elsewhere(table, seat):
    claimed = table.ask("/claim", None, {"ticket": ticket_for(table, seat)}).json()
    table.tokens[seat] = claimed["token"]


def assert_covered(page):
    expect(page.locator(".board")).to_be_visible()
    expect(page.locator(".hand")).to_have_count(0)


def open_hand(page, name):
    expect(page.locator(".dialog--cover")).to_contain_text(f"Pass the device to {name}")
    assert_covered(page)
    press(page, f"I am {name}", page.locator(".dialog--cover"))
    expect(CobblePlayer(page).held(HANDS[name])).to_be_visible()


def pass_turn(page):
    CobblePlayer(page).button("pass").click()
    press(page, "Pass", page.locator(".dialog--confirm"))


@pytest.mark.parametrize("private", [False, True])
def test_the_last_seat_on_a_shared_device_still_waits_for_its_owner(server, person, private):
    table = three_at_cobble(server, to_move=1, private=private)
    page = person()
    for seat in range(3):
        follow_seat_link(page, table, seat)
    open_hand(page, "Bashir")
    table.ask("/seats/0/leave", table.host_token, {})
    move_elsewhere(table, 1)
    assert_covered(page)
    table.play(1, "pass")
    open_hand(page, "Chen")
    page.reload()
    open_hand(page, "Chen")


def test_a_device_left_with_one_shared_seat_by_the_released_page_is_covered(server, sit):
    open_hand(sit(three_at_cobble(server), 0), "Ada")


def test_a_seat_that_comes_back_by_a_pasted_link_joins_the_others(server, sit):
    table = three_at_cobble(server)
    page = sit(table, [0, 1, 2], host=True)
    move_elsewhere(table, 0)
    expect(page.locator(".dialog--cover")).to_have_count(0)
    follow_seat_link(page, table, 0)
    open_hand(page, "Ada")
    assert table.look()["seats"][0]["shared"]
    pass_turn(page)
    open_hand(page, "Bashir")


def test_a_seat_claimed_in_another_tab_covers_the_hand_in_this_one(server, sit):
    table = three_at_cobble(server, people(3), to_move=1)
    page = sit(table, 0)
    expect(page.locator(".hand")).to_be_visible()
    tab = page.context.new_page()
    follow_seat_link(tab, table, 1)
    open_hand(tab, "Bashir")
    assert_covered(page)


def test_a_hand_is_covered_while_a_distant_friend_thinks_and_all_are_present(server, sit):
    table = three_at_cobble(server, [*shared(2), people(3)[2]], to_move=1)
    page = sit(table, [0, 1])
    open_hand(page, "Bashir")
    expect(page.locator(".seat__name")).to_have_text(list(HANDS))
    pass_turn(page)
    assert_covered(page)

    choose(page, "Players")
    expect(page.locator(".person small")).to_have_text(["Here", "Here", "Not here just now"])
    expect(page.locator(".people")).not_to_contain_text("watching")
    press(page, "Move to another device", page.get_by_role("group", name="Bashir"))
    table.play(2, "lay 2,0=b7")
    while table.look()["to_move"] == 2:
        table.play_any()
    expect(page.locator(".banner")).to_contain_text("Pass the device to Ada")
    expect(page.locator("dialog")).to_contain_text("Play Bashir’s seat on another device")


def test_a_take_back_names_whose_turn_it_is_and_asks_first(server, sit):
    table = three_at_cobble(server)
    table.play(0, "pass")
    page = sit(table, [0, 1, 2])
    open_hand(page, "Bashir")
    choose(page, "Take back Ada’s last turn")
    expect(page.locator(".dialog--confirm")).to_contain_text("Ada plays it again")
    assert table.look()["take_back"] is None
    press(page, "Take it back")
    open_hand(page, "Ada")


def test_waiting_for_a_vote_leaves_the_way_to_a_hand_open(server, sit):
    table = three_at_cobble(server, [*shared(2), people(3)[2]])
    page = sit(table, [0, 1])
    press(page, "Look at the table")
    choose(page, "Stop the game")
    press(page, "Ask the others")
    press(page, "I am Ada", page.locator(".banner"))
    expect(page.locator(".banner")).to_contain_text("Waiting for Chen")


def test_a_double_tap_on_pass_does_not_open_the_next_hand(server, sit):
    page = sit(three_at_cobble(server), [0, 1, 2], "short phone")
    open_hand(page, "Ada")
    CobblePlayer(page).button("pass").click()
    confirm = page.locator(".dialog--confirm .button--main")
    ready = page.locator(".dialog--cover .button--main")
    Person(page, "touch").double_press(confirm, between=ready.wait_for)
    open_hand(page, "Bashir")


def test_a_game_that_ends_on_a_shared_device_is_played_again_covered(own_server, sit):
    table = own_server.table("cobble", shared(2))
    page = sit(table, [0, 1], tolerate="WebSocket|ERR_CONNECTION")
    page.locator(".dialog--cover .button--main").click()
    expect(page.locator(".hand")).to_be_visible()
    own_server.restart()
    choose(page, "Stop the game")
    press(page, "Stop now")
    expect(page.locator(".dialog--ending")).to_contain_text("Ada and Bashir")
    assert_covered(page)
    press(page, "Rematch")
    expect(page.locator(".dialog--cover")).to_be_visible()
    assert_covered(page)


def test_a_hint_that_was_read_aloud_goes_with_its_hand(server, sit):
    table = three_at_cobble(server)
    page = sit(table, [0, 1, 2])
    open_hand(page, "Ada")
    page.locator(".top__hint").click()
    expect(page.locator("#announcer")).to_contain_text("Hint 1 of 3")
    table.play(0, "pass")
    expect(page.locator(".dialog--cover")).to_contain_text("Pass the device to Bashir")
    expect(page.locator("#announcer")).not_to_contain_text("Hint")
