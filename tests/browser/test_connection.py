"""A page on a poor network, and how much it asks of one."""

import pytest
from playwright.sync_api import expect

import cobblekey
from cobblekey.games import GAMES
from cobblekey.server.storage.backup import back_up, restore
from tests.browser.card_player import CobblePlayer
from tests.browser.test_card_boards import POSITIONS

LOST = "ERR_|WebSocket"


def half_built(server, sit, **more):
    table = server.plant(cobblekey.from_position(POSITIONS["cobble"]))
    player = CobblePlayer(sit(table, 0, tolerate=LOST, **more))
    player.put("g5", "2,0")
    expect(player.button("play")).to_contain_text("for 4")
    return table, player


def test_a_lost_server_is_shown_then_reconnected_and_the_play_survives(own_server, sit):
    table, player = half_built(own_server, sit)
    own_server.kill()
    expect(player.page.locator(".connection-lost")).to_be_visible()
    own_server.start()
    expect(player.page.locator(".connection-lost")).to_be_hidden()
    player.press(player.button("play"))
    player.button("draw").wait_for()
    assert table.look()["scores"] == [4, 0]


def test_a_page_follows_the_server_back_to_a_backup(own_server, sit, tmp_path):
    table, player = half_built(own_server, sit)
    back_up(str(own_server.database), tmp_path / "backup.db")
    player.press(player.button("play"))
    player.button("draw").wait_for()
    own_server.kill()
    restore(tmp_path / "backup.db", str(own_server.database), replace=True)
    own_server.start()
    expect(player.button("pass")).to_be_visible()
    expect(player.page.locator(".log .move")).to_have_count(0)
    assert table.look()["version"] == 1


def test_a_silent_socket_is_replaced_within_ten_seconds(server, sit):
    sockets = []

    def drop_the_first(socket):
        if sockets:
            socket.connect_to_server()
        sockets.append(socket)

    def prepare(page):
        page.clock.install()
        page.route_web_socket("**/live", drop_the_first)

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
