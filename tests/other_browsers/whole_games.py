"""A game of each kind, played by mouse to its end screen in Firefox and in WebKit.

The usual run does not collect this file: `python run.py browsers` does.
"""

import json

import pytest

import cobblekey
from tests.browser import card_player, codinca_player
from tests.browser.codinca_player import greedy_game
from tests.browser.test_codinca_games import play_out
from tests.other_browsers.page import Page

WATCH_FOR_ERRORS = """(() => {
  window.errors = [];
  addEventListener("error", (event) => errors.push(event.message));
  addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
})()"""


GAMES = {
    "cobble": (2, card_player.CobblePlayer),
    "league": (4, card_player.CardPlayer),
    "codinca": (2, codinca_player.Player),
}


def hold_seat(driver, table, game, seat):
    tokens = [token if n == seat else None for n, token in enumerate(table.tokens)]
    held = [{"code": table.code, "game": game, "tokens": tokens, "hostToken": None}]
    driver.evaluate(f"localStorage.setItem('cobblekey.tables', JSON.stringify({json.dumps(held)}))")


def sit(driver, table, seat):
    driver.goto(table.server.url)
    hold_seat(driver, table, table.look()["game"], seat)
    driver.goto(f"{table.server.url}/t/{table.code}")
    driver.evaluate(WATCH_FOR_ERRORS)
    page = Page(driver)
    page.locator(".board").wait_for()
    return page


@pytest.mark.parametrize("game", GAMES)
def test_a_game_is_played_to_its_end_screen(server, driver, game):
    seats, player = GAMES[game]
    start = cobblekey.new_game(game, players=seats, seed=0)
    table = server.plant(start)
    page = sit(driver, table, 0)
    players = {0: player(page)}
    if game == "codinca":
        end = play_out(table, start, players)
    else:
        end = card_player.play_steps(table, players, greedy_game(start))
    page.locator(".dialog--ending").wait_for()
    assert table.look()["is_over"]
    assert table.look()["view"]["log"] == end.view(None).to_json()["log"]
    assert driver.evaluate("window.errors") == []
