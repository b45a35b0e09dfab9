"""A turn of each game on the built site, in Firefox and in WebKit, which a bot then answers.

The usual run does not collect this file: `python run.py browsers` does.
"""

import json
from itertools import takewhile

import pytest

import cobblekey
from cobblekey.core.messages import say
from cobblekey.server.urls import site_address
from tests.browser import card_player
from tests.browser.codinca_player import greedy_game
from tests.browser.static_site import ADD_ROW, SEND
from tests.other_browsers.drivers import firefox
from tests.other_browsers.page import Page
from tests.other_browsers.whole_games import GAMES, WATCH_FOR_ERRORS, hold_seat
from tests.server.harness import until


def call(driver, function, argument):
    """The result of an async function. The drivers do not wait for a promise."""
    driver.evaluate(f"""void (window.settled = null, ({function})({json.dumps(argument)}).then(
      (value) => {{ window.settled = {{ value }} }},
      (error) => {{ window.settled = {{ error: String(error) }} }}))""")
    settled = until(lambda: driver.evaluate("window.settled && [window.settled]"))[0]
    assert "error" not in settled, settled
    return settled.get("value")


def open_table(driver, site, table):
    """From a blank page, so that Python has to load again."""
    driver.goto("about:blank")
    driver.goto(site.url + site_address(f"/t/{table.code}", "en"))
    driver.evaluate(WATCH_FOR_ERRORS)
    page = Page(driver)
    page.locator(".board").wait_for()
    return page


def log_of(driver, table):
    _, _, text = call(driver, SEND, {"method": "GET", "target": f"/api/tables/{table.code}"})
    return json.loads(text)["view"]["log"]


@pytest.mark.parametrize(
    ("game", "network"), [("cobble", "online"), ("league", "offline"), ("codinca", "offline")]
)
def test_a_turn_is_played_and_kept(site, driver, game, network):
    count, player = GAMES[game]
    start = cobblekey.new_game(game, players=count, seed=0)
    seat = start.to_move
    seats = [{"name": "Ada"} if n == seat else {"bot": "easy"} for n in range(count)]
    table = site.plant(start, seats)
    driver.goto(f"{site.url}en/")
    assert until(lambda: driver.evaluate("document.documentElement.dataset.offline")) == "kept"
    assert sum(path.endswith(".wasm") for path in site.files.requests) == 1
    call(driver, ADD_ROW, site.planted.pop())
    hold_seat(driver, table, game, seat)
    if network == "offline":
        site.files.stop()

    player = player(open_table(driver, site, table))
    turn = list(takewhile(lambda step: step[0].to_move == seat, greedy_game(start)))
    if game == "codinca":
        for step in turn:
            player.play(*step)
    else:
        card_player.play_steps(table, {seat: player}, turn)
    played = turn[-1][2].view(None).to_json()["log"]
    until(lambda: len(log_of(driver, table)) > len(played))
    assert driver.evaluate("window.errors") == []

    open_table(driver, site, table)
    assert log_of(driver, table)[: len(played)] == played


def test_firefox_that_blocks_site_data_says_so_and_still_shows_a_puzzle(site, tmp_path):
    blocked = 'user_pref("network.cookie.cookieBehavior", 2);'
    (tmp_path / "prefs.js").write_text(blocked, encoding="utf-8")
    with firefox(tmp_path) as driver:
        driver.goto(site.url + site_address("/puzzles/best-play/11?level=2", "en"))
        page = Page(driver)
        page.locator(".board").wait_for()
        assert say("offline.storage.blocked") in page.locator(".site-alerts").text_content()
