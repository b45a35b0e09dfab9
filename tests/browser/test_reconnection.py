"""A page whose socket was working, and then misses moves."""

import json

import pytest
from playwright.sync_api import expect

import cobblekey
from tests.browser.card_player import CobblePlayer
from tests.browser.test_card_boards import POSITIONS
from tests.server.harness import until


class SocketProxy:
    """A proxy for a page's WebSockets. With ``silent``, the first one drops what it receives."""

    def __init__(self):
        self.sockets = []
        self.silent = False
        self.on_move = None

    def prepare(self, page):
        page.clock.install()
        page.route_web_socket("**/live", self._connect)

    def _connect(self, socket):
        first = not self.sockets
        self.sockets.append(socket)
        upstream = socket.connect_to_server()

        def received(text):
            if not (first and self.silent):
                socket.send(text)

        def sent(text):
            if self.on_move and "move" in json.loads(text):
                self.on_move(socket, upstream, text)
            else:
                upstream.send(text)

        upstream.on_message(received)
        socket.on_message(sent)


@pytest.fixture
def seated(server, sit):
    """A table, a player at it whose socket has brought one move, and their proxy."""
    table = server.plant(cobblekey.from_position(POSITIONS["cobble"] | {"to_move": 1}))
    proxy = SocketProxy()
    page = sit(table, 0, prepare=proxy.prepare, tolerate="ERR_")
    page.locator(".hand").wait_for()
    table.play(1, "pass")
    expect(page).to_have_title("Your turn! · Cobble the Code")
    return table, CobblePlayer(page), proxy


def test_a_socket_that_falls_silent_is_replaced_within_ten_seconds(seated):
    table, player, proxy = seated
    proxy.silent = True
    player.page.clock.pause_at(player.page.evaluate("Date.now()") / 1000 + 0.5)
    table.play(0, "pass")
    player.page.clock.run_for(9_000)
    expect(player.page).not_to_have_title("Your turn! · Cobble the Code")
    assert len(proxy.sockets) == 2


@pytest.mark.parametrize("stored", [False, True])
def test_a_move_is_made_once_when_the_socket_and_then_the_request_are_cut(seated, stored):
    table, player, proxy = seated
    player.put("g5", "2,0")
    expect(player.button("play")).to_contain_text("for 4")

    def cut(socket, upstream, text):
        proxy.silent = True
        proxy.on_move = None
        if stored:
            upstream.send(text)
            until(lambda: table.look()["scores"] == [4, 0])
        socket.close()

    proxy.on_move = cut
    player.page.route("**/moves*", lambda route: route.abort(), times=1)
    player.press(player.button("play"))
    player.button("draw").wait_for()
    expect(player.page.locator(".connection-lost")).to_be_hidden()
    expect(player.page.locator(".notice")).to_be_hidden()
    assert [event["verb"] for event in table.look()["view"]["log"]] == ["pass", "lay"]
    assert proxy.silent


def test_the_log_is_rewritten_after_a_take_back_that_the_page_missed(server, sit):
    table = server.plant(cobblekey.new_game("codinca", seed=1, first=0))
    proxy = SocketProxy()
    page = sit(table, 1, prepare=proxy.prepare)
    page.locator(".board[data-logged]").wait_for()

    def turn(first):
        table.play(0, first)
        table.play_any()
        table.play(0, "end")

    turn("flip b2")
    expect(page.locator(".log")).to_contain_text("B2")
    proxy.silent = True
    table.ask("/take-back", 0, {"version": 4})
    table.ask("/take-back/answer", 1, {"agree": True})
    turn("flip d4")
    proxy.sockets[0].close()
    expect(page.locator(".log")).to_contain_text("D4")
    expect(page.locator(".log")).not_to_contain_text("B2")
