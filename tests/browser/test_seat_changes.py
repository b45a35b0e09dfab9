"""The page follows what the server says of its seat: stand-ins, pauses, votes and rematches."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_shared_device import follow_seat_link
from tests.browser.test_table_actions import choose, cobble, press
from tests.browser.visibility import assert_in_sight
from tests.classes.client import Class
from tests.server.harness import Server

PIECE = ".board [data-piece]"


@pytest.fixture
def slow_bots(tmp_path):
    server = Server(tmp_path, COBBLEKEY_BOT_PAUSE="600").start()
    yield server
    server.kill()


def assert_can_pick(page):
    page.locator(PIECE).first.click()
    expect(page.locator(".board [data-lit]").first).to_be_visible()


def test_a_seat_taken_back_in_its_own_turn_can_move(slow_bots, sit):
    table = slow_bots.table("codinca")
    seat = table.look()["to_move"]
    table.ask(f"/seats/{seat}/bot", seat, {"level": "greedy"})
    page = sit(table, seat)
    press(page, "Take it back")
    expect(page.locator(".status__lead")).to_have_text("Your turn")
    assert_can_pick(page)


def test_a_paused_class_table_plays_on_when_it_resumes(server, person):
    lesson, page = Class(server, 2), person()
    lesson.teach("/round", {"game": "codinca", "players": 2})
    lesson.teach("/orders", {"order": "pause"})
    [table] = lesson.tables()
    body = table.look(table.host_token)
    name = body["seats"][body["to_move"]]["name"]
    lesson.teach("/readmit", {"pupil": lesson.number_of(name)})
    page.goto(f"/c/{lesson.code}")
    press(page, name)
    expect(page.locator(".banner")).to_contain_text("paused the game")
    lesson.teach("/orders", {"order": "resume"})
    expect(page.locator(".status__lead")).to_have_text("Your turn")
    assert_can_pick(page)


def test_keep_playing_reaches_the_asker_and_ends_the_request(server, sit):
    table = cobble(server)
    ada, bashir = sit(table, 0, "short phone"), sit(table, 1)
    choose(ada, "Stop the game")
    press(ada, "Ask the others")
    press(bashir, "Keep playing")
    expect(ada.locator(".table-note")).to_contain_text("Bashir wants to keep playing")
    assert_in_sight(ada.locator(".table-note"))
    expect(ada.locator(".banner")).to_be_hidden()
    table.ask("/seats/1/bot", 1, {"level": "greedy"})
    assert table.look()["status"] == "playing"


@pytest.mark.parametrize("private", [False, True])
def test_a_rematch_link_seats_a_friend_from_the_last_game(server, person, private):
    table, bashir = server.table("cobble", private=private), person()
    follow_seat_link(bashir, table, 1)
    table.ask("/stop", 0, {"agree": True})
    press(bashir, "Agree to stop")
    expect(bashir.locator(".dialog--ending")).to_be_visible()
    code = table.ask("/rematch", 0, {}).json()["code"]
    if private:
        bashir.goto("/")
        bashir.get_by_label("Got a code?").fill(code)
        press(bashir, "Join")
    else:
        bashir.goto(f"/t/{code}")
    expect(bashir.locator(".top__code")).to_contain_text(code)
    expect(bashir.locator(".hand")).to_be_visible()


def test_a_rematch_offers_a_stranger_no_seat(server, person):
    table = server.table()
    for seat in (0, 1):
        table.ask("/stop", seat, {"agree": True})
    page = person()
    page.goto(f"/t/{table.ask('/rematch', 0, {}).json()['code']}")
    expect(page.locator(".lobby")).to_contain_text("These seats are reserved")
    expect(page.get_by_label("Your nickname")).to_have_count(0)
