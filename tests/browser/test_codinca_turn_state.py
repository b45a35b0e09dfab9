"""The Codinca board follows the table's state, and holds a half-built turn until it is sent."""

import pytest
from playwright.sync_api import expect

from cobblekey import hint
from cobblekey.core.messages import say
from tests.browser.codinca_player import Player
from tests.browser.test_codinca_board import assert_stored, deal, finish_turn
from tests.classes.client import Class
from tests.server.harness import until


def bar(page):
    return page.locator(".turn-bar__words")


def test_a_seat_taken_back_from_a_bot_in_its_own_turn_can_move(start_server, sit):
    table = start_server(COBBLEKEY_BOT_PAUSE="600").plant(state := deal())
    player = Player(page := sit(table, 0))
    player.make("flip a1")
    table.ask("/seats/0/bot", 0, {"level": "easy"})
    expect(bar(page)).to_have_text(say("codinca.bar.lent"))
    player.sees(state)
    table.ask("/seats/0/bot", 0, {"level": None})
    expect(bar(page)).to_contain_text(say("codinca.bar.start"))
    assert_stored(table, finish_turn(player, state))


def test_a_paused_table_says_so_and_can_be_played_once_it_resumes(server, person):
    lesson = Class(server, pupils=1)
    player = Player(page := person())
    page.goto(f"/c/{lesson.code}")
    page.get_by_label("Your nickname").fill("Ada")
    page.get_by_role("button", name="Join the class").click()
    until(lambda: len(lesson.teach("/dashboard")["pupils"]) == 2)
    lesson.teach("/round", {"game": "codinca", "players": 2})
    [table] = lesson.tables()
    rival = lesson.me("Pupil 0")["table"]["seat"]
    while moves := table.look(rival)["legal"]:
        table.play(rival, moves[0])
    expect(bar(page)).to_contain_text(say("codinca.bar.start"))
    lesson.teach("/orders", {"order": "pause"})
    expect(bar(page)).to_have_text(say("codinca.bar.paused"))
    lesson.teach("/orders", {"order": "resume"})
    expect(bar(page)).to_contain_text(say("codinca.bar.start"))
    player.make("flip d4")
    expect(bar(page)).to_contain_text(say("codinca.bar.left", {"count": 1}))


def test_a_double_tap_on_flip_does_not_end_the_turn(server, sit):
    table = server.plant(deal())
    player = Player(page := sit(table, 0, "short phone"), "touch")
    player.make("flip a1")
    player.press(player.tile("a3"))
    end = player.button("codinca.bar.end")
    player.double_press(page.locator('[data-key="flip"]'), between=end.wait_for)
    expect(end).to_be_visible()
    player.press(player.button("codinca.bar.undo"))
    expect(bar(page)).to_contain_text(say("codinca.bar.left", {"count": 1}))
    assert table.look()["view"]["log"] == []


@pytest.mark.usefixtures("no_estimate")
def test_a_hint_after_one_action_adds_the_rest_of_the_turn(server, sit):
    table = server.plant(start := deal())
    state = start.play("flip a1")
    advice = hint(state.view(0))
    player = Player(page := sit(table, 0))
    player.make("flip a1")
    for label, step in zip(["Hint", "Tell me more", "Show me"], advice.steps, strict=True):
        player.press(page.get_by_role("button", name=label, exact=True))
        expect(page.locator(".coach")).to_contain_text(step)
    for move in advice.moves:
        state = state.play(move)
    player.sees(state)
    assert table.look()["view"]["log"] == []
    player.make("end")
    assert_stored(table, state.play("end") if state.to_move == 0 else state)
