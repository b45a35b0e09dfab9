"""What people do at a table: share a device, vote, change seats, and replay the game."""

import json

import pytest
from playwright.sync_api import expect

import cobblekey
from cobblekey.games import GAMES
from cobblekey.server.addresses import lan_addresses
from tests.browser.accessibility import assert_accessible
from tests.browser.card_player import PLAYERS, CobblePlayer
from tests.browser.test_card_boards import POSITIONS
from tests.server.harness import people
from tests.server.test_records import finished


def press(page, name, within=None):
    (within or page).get_by_role("button", name=name, exact=True).click()


def choose(page, item):
    press(page, "Menu")
    press(page, item, page.locator(".dialog--menu"))


def cobble(server, seats=None, options=None, **settings):
    return server.plant(
        cobblekey.from_position(POSITIONS["cobble"], **(options or {})), seats, **settings
    )


def shared(count):
    return [seat | {"shared": True} for seat in people(count)]


def test_a_shared_device_covers_each_hand_until_its_owner_asks(server, sit):
    page = sit(cobble(server, shared(2)), [0, 1], "tablet", host=True)
    player = CobblePlayer(page, "touch")
    for name, card in [("Ada", "g5"), ("Bashir", "r6")]:
        expect(page.locator(".dialog--cover")).to_contain_text(f"Pass the device to {name}")
        expect(page.locator(".hand")).to_have_count(0)
        assert_accessible(page)
        press(page, f"I am {name}", page.locator(".dialog--cover"))
        expect(player.held(card)).to_be_visible()
        player.press(player.button("pass"))
        press(page, "Pass", page.locator(".dialog--confirm"))
    page.reload()
    expect(page.locator(".dialog--cover")).to_contain_text("Pass the device to Ada")


def test_a_shared_device_gets_one_untimed_prompt_to_challenge(server, sit):
    table = cobble(server, shared(2), {"referee": "challenge"})
    page = sit(table, [0, 1], host=True)
    press(page, "I am Ada", page.locator(".dialog--cover"))
    CobblePlayer(page).make("lay 2,0=g1", table.look(0)["view"])
    expect(page.locator(".banner")).to_contain_text("Does anyone challenge")
    expect(page.locator(".hand")).to_have_count(0)
    assert table.look()["answer_within"] is None
    press(page, "Bashir does")
    expect(page.locator(".ruling")).to_contain_text("is wrong")
    press(page, "I am Bashir")
    expect(CobblePlayer(page).held("r6")).to_be_visible()


def test_the_new_table_page_mixes_shared_seats_friends_and_bots(person):
    page = person()
    page.goto("/new?game=cobble")
    page.get_by_label("4 players", exact=True).check()
    page.get_by_label("Seat 2", exact=True).select_option("here")
    page.get_by_label("Nickname for seat 2").fill("Gran")
    page.get_by_label("Seat 4", exact=True).select_option("bot:greedy")
    page.get_by_label("Help with the code").select_option("read")
    page.get_by_label("Turn timer").select_option("300")
    assert_accessible(page)
    press(page, "Create the table")
    expect(page.locator(".chairs")).to_contain_text("Gran")
    friend = person("phone", secure=False)
    friend.goto(f"/t/{page.url.rsplit('/', 1)[1]}")
    friend.get_by_label("Your nickname").fill("Kofi")
    press(friend, "Sit down")
    assert friend.locator(".hand__card").last.get_attribute("aria-label").startswith("Card ")
    expect(friend.locator(".status__clock")).to_contain_text(":")
    expect(page.locator(".board")).to_be_visible()
    expect(page.locator(".hand")).to_have_count(0)


@pytest.mark.parametrize("game", PLAYERS)
def test_reading_the_code_lights_by_shape_and_judges_only_when_sent(server, sit, game):
    table = server.plant(cobblekey.from_position(POSITIONS[game]), help="read")
    player = PLAYERS[game](sit(table, 0))
    page = player.page
    if game == "league":
        player.put("b3", "action:W")
    player.put("g1", {"cobble": "2,0", "league": "next"}[game])
    expect(player.button("play")).to_contain_text("for 4")
    expect(page.locator(".verdict, .step, .notice:visible")).to_have_count(0)
    player.press(player.button("play"))
    expect(page.locator(".notice")).to_contain_text("does not solve “Card W”")
    expect(page.locator(".verdict--bad")).to_have_count(1)
    assert "Rising" not in page.locator("body").text_content()


def test_a_turn_is_taken_back_by_a_vote(server, sit):
    table = cobble(server)
    ada, bashir = sit(table, 0), sit(table, 1, "phone")
    table.play(0, "pass")
    expect(ada.locator(".moves")).to_contain_text("You passed")
    choose(ada, "Take back my last turn")
    expect(bashir.locator(".banner")).to_contain_text("Ada would like to take a turn back")
    assert_accessible(bashir)
    press(bashir, "Allow it")
    expect(ada).to_have_title("Your turn! · Cobble the Code")
    expect(ada.locator(".move")).to_have_count(1)
    expect(bashir.locator("#announcer")).to_contain_text("Ada took a turn back")


def test_friends_stop_by_agreement_and_meet_again_in_one_rematch(gather):
    _, (ada, bashir) = gather()
    choose(ada, "Stop the game")
    press(ada, "Ask the others")
    press(bashir, "Agree to stop")
    ada.get_by_role("button", name="Rematch").dblclick()
    expect(ada.locator(".chairs")).to_contain_text("Not here just now")
    press(bashir, "Join the rematch", bashir.locator(".dialog--ending"))
    expect(ada.locator(".board")).to_be_visible()
    expect(bashir).to_have_url(ada.url)


def test_the_host_lends_a_seat_to_a_bot_moves_it_and_removes_its_player(server, sit, person):
    table = cobble(server)
    host, bashir = sit(table, 0, host=True), sit(table, 1)
    choose(host, "Players")
    row = host.get_by_role("group", name="Bashir")
    assert_accessible(host)
    press(host, "Let a bot play", row)
    expect(row).to_contain_text("standing in")
    assert table.look()["seats"][1]["bot"] == "medium"
    press(bashir, "Take it back")
    expect(row).not_to_contain_text("standing in")

    ticket = table.ask("/seats/1/ticket", table.host_token, {}).json()["ticket"]
    phone = person("phone", secure=False)
    phone.goto(f"/t/{table.code}#seat={ticket}")
    expect(CobblePlayer(phone).held("r6")).to_be_visible()
    expect(bashir.locator(".notice")).to_contain_text("no longer played on this device")
    expect(bashir.locator(".hand")).to_have_count(0)

    press(host, "Remove", row)
    press(host, "Remove", host.locator(".dialog--confirm"))
    expect(phone.locator(".notice")).to_contain_text("no longer played on this device")
    expect(host.locator(".moves")).to_contain_text("took over from a player who was removed")


def test_a_player_moves_their_own_seat_by_a_link_and_can_leave(server, sit):
    table = cobble(server)
    page = sit(table, 1, secure=False)
    choose(page, "Players")
    press(page, "Move to another device")
    assert f"/t/{table.code}#seat=" in page.get_by_label("Link to this table").input_value()
    press(page, "Close")
    choose(page, "Leave the table")
    press(page, "Leave the table")
    expect(page.locator("h1")).to_have_text("Pull up a chair.")
    assert table.look()["seats"][1]["bot"]


def test_a_reaction_is_seen_by_a_spectator_and_league_offers_none(server, sit):
    table = cobble(server)
    ada, spectator = sit(table, 0), sit(table, None)
    choose(spectator, "Players")
    expect(spectator.locator(".people")).to_contain_text("1 person is watching")
    press(ada, "Say something")
    press(ada, "Nice move!")
    expect(spectator.locator(".dialog__announcer")).to_contain_text("Player 1 says: Nice move!")
    league = sit(server.table("league", people(4)), 0)
    press(league, "Menu")
    expect(league.get_by_role("button", name="Say something")).to_have_count(0)


@pytest.mark.parametrize("game", GAMES)
def test_a_finished_game_is_saved_opened_and_replayed_with_all_hands(server, sit, person, game):
    table = finished(server, game)
    page = sit(table, 0)
    press(page, "Look at the table")
    with page.expect_download() as download:
        choose(page, "Save the game to a file")
    saved = download.value.path()
    assert cobblekey.from_record(json.loads(saved.read_text(encoding="utf-8"))).is_over

    other = person("phone", theme="dark")
    other.goto("/")
    other.get_by_label("Open a saved game").set_input_files(saved)
    expect(other.locator(".replay")).to_contain_text("Move 0 of 5")
    for hand in other.locator(".replay__hand").all():
        assert hand.get_by_role("img").count() >= 6
    press(other, "One move on")
    expect(other.locator(".replay")).to_contain_text("Move 1 of 5")
    expect(other.locator(".board")).not_to_have_attribute("data-logged", "0")
    assert_accessible(other)


def test_a_file_that_is_no_record_is_named(person):
    page = person()
    page.goto("/")
    file = {"name": "homework.json", "mimeType": "application/json", "buffer": b"{nope"}
    page.get_by_label("Open a saved game").set_input_files(file)
    expect(page.locator("#record-problem")).to_contain_text("“homework.json” is not a saved")


def test_one_button_lets_other_devices_in_and_explains_if_none_comes(own_server, sit):
    table = own_server.table(seats=[*people(1), {}])
    page = sit(table, 0, prepare=lambda page: page.clock.install())
    press(page, "Let other devices in")
    if not lan_addresses():
        expect(page.locator(".invite .problem")).to_contain_text("not on a network")
        return
    expect(page.locator(".invite__command")).to_have_text(f"{lan_addresses()[0]}:{own_server.port}")
    expect(page.get_by_text("firewall may be blocking")).to_be_hidden()
    page.clock.fast_forward(46_000)
    expect(page.get_by_text("firewall may be blocking")).to_be_visible()
    assert_accessible(page)
