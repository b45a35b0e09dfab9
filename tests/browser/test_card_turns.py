"""On the card boards, no turn is lost by surprise, and what must be read stays until it is read."""

import time

import pytest
from playwright.sync_api import expect

import cobblekey
from cobblekey.core.messages import say
from tests.browser.card_player import PLAYERS, CobblePlayer
from tests.browser.test_card_boards import POSITIONS, both_games
from tests.browser.visibility import assert_in_sight
from tests.server.harness import PATIENCE

PLAY = {"cobble": "lay 2,0=g5", "league": "solve W b3 g5"}
WRONG_PLAY = {"cobble": "lay 2,0=g1", "league": "solve W b3 g1"}
NEXT_PLAY = {"cobble": "lay 2,0=r6", "league": "solve D r6"}


def start(game, *moves, referee="strict", **changes):
    state = cobblekey.from_position(POSITIONS[game] | changes, referee=referee)
    for move in moves:
        state = state.play(move)
    return state


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.mark.parametrize(
    ("game", "limit", "last_move", "ending"),
    [
        ("cobble", 6, "exchange r0 number", "Nobody played a card for too long"),
        ("league", 4, "pass", "A whole round went by with no card solved"),
    ],
)
def test_the_last_idle_turn_is_warned_of_and_the_ending_is_true(
    server, sit, game, limit, last_move, ending
):
    state = start(game, *["pass"] * (limit - 2))
    last = (state.to_move + 1) % state.players
    table = server.plant(state)
    page = sit(table, last, "short phone")
    player = PLAYERS[game](page, "touch")
    player.sees(state)
    expect(page.locator(".last-turn")).to_have_count(0)
    table.play(state.to_move, "pass")
    assert_in_sight(page.locator(".last-turn"))
    player.make(last_move, None)
    question = page.locator(".dialog--confirm")
    expect(question).to_contain_text("This ends the game")
    assert not table.look()["is_over"]
    player.press(question.locator(".button--main"))
    expect(page.locator(".dialog--ending")).to_contain_text(ending)


def test_a_pass_clears_refused_cards_from_the_table(server, sit):
    page = sit(server.plant(start("cobble"), help="read"), 0)
    player = CobblePlayer(page)
    player.make("lay 2,0=g1", {"table": POSITIONS["cobble"]["table"]})
    expect(page.locator(".notice")).to_be_visible()
    player.make("pass", None)
    player.press(page.locator(".dialog--confirm .button--main"))
    expect(page.locator(".move")).to_contain_text("You passed")
    expect(page.locator(".cell--drafted")).to_have_count(0)
    expect(player.held("g1")).to_be_visible()


@pytest.mark.parametrize("help_level", ["guided", "read"])
def test_a_player_who_is_told_to_pass_is_not_asked_again(server, sit, help_level):
    state = start("cobble", table={}, hands=[["r7", "C"], ["r0", "W"]])
    page = sit(server.plant(state, help=help_level), 0, "short phone")
    expect(page.locator(".bar__prompt")).to_have_text(say("cobble.hint.cannot_start"))
    CobblePlayer(page, "touch").make("pass", None)
    expect(page.locator(".last-move")).to_contain_text("You passed")


def test_a_double_tap_neither_spends_the_turn_nor_picks_the_draw(server, sit):
    table = server.plant(start("cobble"))
    player = CobblePlayer(sit(table, 0, "short phone"), "touch")
    version = table.look()["version"]
    player.press(player.held("g1"))
    player.double_press(player.button("exchange"), player.button("cancel").wait_for)
    expect(player.lit("pile:number")).to_be_visible()
    player.press(player.button("cancel"))
    assert table.look()["version"] == version

    player.put("g5", "2,0")
    expect(player.button("play")).to_contain_text("for 4")
    player.double_press(player.button("play"), player.button("draw").wait_for)
    player.draw(2, 1)
    expect(player.held("D")).to_be_visible()
    assert table.look(0)["view"]["log"][-1]["actions"] == 1


@both_games
def test_a_ruling_stays_holds_the_timer_and_opens_again_from_the_log(server, sit, game):
    state = start(game, WRONG_PLAY[game], referee="challenge")
    table = server.plant(state, answer_seconds=600)
    page = sit(table, 0, "short phone", motion=True)
    player, ruling = PLAYERS[game](page, "touch"), page.locator(".ruling")
    player.sees(state)
    table.play(1, "challenge")
    table.play(1, NEXT_PLAY[game])
    player.sees(state.play("challenge").play(NEXT_PLAY[game]))
    player.press(ruling.locator(".listing"))
    expect(ruling).to_contain_text("Your play is wrong")
    wait_until(lambda: table.look()["holding"] == [0])
    expect(page.locator(".answer__clock")).to_have_text("")
    player.dismiss_rulings()
    assert_in_sight(player.button("accept"))
    expect(page.locator(".answer__clock")).not_to_have_text("")
    assert table.look()["holding"] == []

    page.reload()
    player.press(page.locator(".top__menu"))
    player.press(page.get_by_role("button", name=say("table.moves")))
    player.press(page.locator("dialog").get_by_role("button", name="See why"))
    expect(ruling.locator(".verdict--bad")).to_be_visible()
    page.keyboard.press("Escape")
    expect(ruling).to_have_count(0)


def test_the_last_move_is_a_whole_sentence(server, sit):
    table = server.plant(start("cobble", table={"0,0": "W", "1,0": "*"}))
    page = sit(table, 0, "short phone")
    line = page.locator(".last-move .move__line")
    table.play(0, "replace 1,0=g5")
    table.play_any()
    expect(line).to_have_text("You replaced an Asterisk")
    table.play(1, "lay 2,0=r6")
    expect(line).to_have_text("Bashir laid 1 card")


@both_games
def test_a_replay_shows_no_trace_before_the_first_play(server, sit, game):
    page = sit(server.plant(start(game, PLAY[game]).stop()), 0)
    expect(page.locator(".sheet .verdict")).to_have_count(1)
    page.get_by_role("button", name="Replay").click()
    expect(page.locator(".replay")).to_contain_text("Move 0 of")
    expect(page.locator(".sheet .verdict, .slots--shown")).to_have_count(0)
    page.get_by_role("button", name="One move on").click()
    expect(page.locator(".sheet .verdict")).to_have_count(1)
