"""A page on a poor network, and how much it asks of one."""

import json

import pytest
from playwright.sync_api import expect

import cobblekey
from cobblekey.games import GAMES
from tests.browser.card_player import CobblePlayer
from tests.browser.test_card_boards import POSITIONS
from tests.server.harness import until

LOST = "ERR_|WebSocket"


def half_built(server, sit, **more):
    table = server.plant(cobblekey.from_position(POSITIONS["cobble"]))
    player = CobblePlayer(sit(table, 0, tolerate=LOST, **more))
    player.put("g5", "2,0")
    expect(player.button("play")).to_contain_text("for 4")
    return table, player


def test_a_lost_server_is_shown_and_mended_and_the_play_survives(own_server, sit):
    table, player = half_built(own_server, sit)
    own_server.kill()
    expect(player.page.locator(".link-down")).to_be_visible()
    own_server.start()
    expect(player.page.locator(".link-down")).to_be_hidden()
    player.press(player.button("play"))
    player.button("draw").wait_for()
    assert table.look()["scores"] == [4, 0]


@pytest.mark.parametrize("stored", [False, True])
def test_a_move_cut_off_before_or_after_it_is_stored_is_made_once(server, sit, stored):
    cuts, told = [], []

    def cut_socket(page_end):
        server_end = page_end.connect_to_server()

        def from_page(text):
            if "move" in json.loads(text):
                cuts.append("socket")
                if stored:
                    server_end.send(text)
                    until(lambda: page.wait_for_timeout(1) or table.look()["version"] == 2)
                return page_end.close()
            return server_end.send(text)

        page_end.on_message(from_page)
        server_end.on_message(lambda text: cuts or (told.append(text), page_end.send(text)))

    def cut_request(route):
        cuts.append("request")
        if stored:
            route.fetch()
        route.abort()

    table, player = half_built(
        server, sit, prepare=lambda page: page.route_web_socket("**/live", cut_socket)
    )
    page = player.page
    page.route("**/moves*", cut_request, times=1)
    until(lambda: page.wait_for_timeout(1) or told)
    player.press(player.button("play"))
    player.button("draw").wait_for()
    assert cuts == ["socket", "request"]
    assert (table.look()["scores"], table.look()["version"]) == ([4, 0], 2)
    expect(player.page.locator(".notice")).to_be_hidden()


def test_a_silent_link_is_replaced_within_ten_seconds(server, sit):
    sockets = []

    def deaf_at_first(socket):
        if sockets:
            socket.connect_to_server()
        sockets.append(socket)

    def prepare(page):
        page.clock.install()
        page.route_web_socket("**/live", deaf_at_first)

    table = server.plant(cobblekey.from_position(POSITIONS["cobble"] | {"to_move": 1}))
    page = sit(table, 0, prepare=prepare)
    page.locator(".hand").wait_for()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 0.5)
    table.play(1, "pass")
    page.clock.run_for(9_000)
    expect(page).to_have_title("Your turn! · Cobble the Code")
    assert len(sockets) == 2


@pytest.mark.parametrize("game", GAMES)
def test_a_tables_page_is_under_300_kb_without_its_fonts(server, sit, game):
    page = sit(server.plant(cobblekey.new_game(game, seed=1)), 0)
    page.locator(".board[data-logged]").wait_for()
    sizes = page.evaluate(
        """() => ["navigation", "resource"].flatMap((kind) => performance.getEntriesByType(kind))
          .filter(({ name }) => !name.endsWith(".woff2")).map((entry) => entry.transferSize)"""
    )
    assert 50_000 < sum(sizes) < 300_000
