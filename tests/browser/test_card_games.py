"""Whole games of Cobble and League, played at the page to the end screen."""

import pytest
from playwright.sync_api import expect

import cobblekey
from tests.browser.accessibility import assert_accessible
from tests.browser.card_player import PLAYERS, play_steps
from tests.browser.codinca_player import greedy_game
from tests.browser.static_site import cases_by_app


def assert_ended(page, table, last):
    assert table.look()["scores"] == list(last.scores)
    expect(page.locator(".dialog--ending")).to_contain_text(str(max(last.scores)))


@pytest.mark.parametrize("game", PLAYERS)
@cases_by_app(
    ("device", "using", "players", "rounds"),
    on_server=[("phone", "touch", 6, 0), ("tablet", "touch", 4, 0), ("desktop", "keyboard", 4, 0)],
    on_site=("tablet", "touch", 4, 2),
)
def test_a_game_is_finished_with_one_way_of_pointing(
    app, sit, game, device, using, players, rounds
):
    state = cobblekey.new_game(game, players=players, seed=players, rounds=rounds)
    table = app.plant(state)
    page = sit(table, state.to_move, device)
    player = PLAYERS[game](page, using)
    assert_ended(page, table, play_steps(table, {state.to_move: player}, greedy_game(state)))
    assert_accessible(page)


@pytest.mark.parametrize("game", PLAYERS)
def test_two_browsers_finish_a_game_at_one_table(server, sit, game):
    state = cobblekey.new_game(game, players=4, seed=2)
    table = server.plant(state)
    pages = {0: sit(table, 0), 2: sit(table, 2, secure=False)}
    players = {seat: PLAYERS[game](page) for seat, page in pages.items()}
    last = play_steps(table, players, greedy_game(state))
    for page in pages.values():
        assert_ended(page, table, last)
