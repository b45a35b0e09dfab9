"""Tutorials, hints and the review, at the page."""

import pytest
from playwright.sync_api import expect

import cobblekey
from cobblekey.coach import tutorials
from cobblekey.games import GAMES
from tests.browser.accessibility import assert_accessible
from tests.browser.card_player import PLAYERS, CobblePlayer
from tests.browser.codinca_player import Player
from tests.browser.test_card_boards import POSITIONS
from tests.browser.test_table_actions import press
from tests.server.harness import refusal


def in_strip(page, name):
    return page.locator(".coach").get_by_role("button", name=name, exact=True)


@pytest.mark.parametrize(
    ("game", "device", "using"),
    [
        ("cobble", "phone", "touch"),
        ("league", "desktop", "keyboard"),
        ("codinca", "phone", "touch"),
    ],
)
def test_a_tutorial_is_finished_from_the_home_page(person, game, device, using):
    page = person(device)
    page.goto("/")
    page.locator(f'a[href="/tutorial/{game}"]').first.click()
    player = PLAYERS.get(game, Player)(page, using)
    chapters = tutorials.chapters(game)
    for number, chapter in enumerate(chapters, 1):
        expect(page.locator(".coach b")).to_have_text(f"{number} of {len(chapters)}")
        state = cobblekey.from_record(chapter["record"])
        if number == 2:
            assert_accessible(page)
        for move in chapter["answer"]:
            before, state = state, state.play(move)
            if game == "codinca":
                player.play(before, move, state)
            else:
                player.make(move, before.view(0).to_json())
        player.press(in_strip(page, "Next"))
    expect(page.locator(".coach")).to_contain_text("You are ready")


def test_a_wrong_step_in_a_tutorial_is_explained_and_can_be_shown(person):
    page = person()
    page.add_init_script("localStorage['cobblekey.tutorial.cobble'] = '2'")
    page.goto("/tutorial/cobble")
    CobblePlayer(page).make("lay 3,0=g2", {"table": {"2,0": "g7"}})
    expect(page.locator(".coach")).to_contain_text("Add both green cards")
    press(page, "Try again")
    press(page, "Show me")
    expect(page.locator('.cell[data-place="4,0"]')).to_have_attribute("data-card", "g5")


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.usefixtures("no_estimate")
def test_a_hint_has_three_steps_and_shows_once_in_the_log(server, sit, game):
    state = cobblekey.new_game(game, seed=3)
    table, seat = server.plant(state), state.to_move
    steps = cobblekey.hint(state.view(seat)).steps
    page = sit(table, seat, "phone")
    for label, step in zip(["Hint", "Tell me more", "Show me"], steps, strict=True):
        press(page, label)
        expect(page.locator(".coach")).to_contain_text(step)
    assert_accessible(page)
    assert table.look()["notes"] == [{"at": 0, "seat": seat, "kind": "hint"}]
    if game != "codinca":
        player = PLAYERS[game](page, "touch")
        player.press(player.button("play"))
        expect(page.locator(".coach")).to_be_hidden()
        assert table.look()["scores"][seat] == max(move.points for move in state.legal_moves())


def test_the_host_can_turn_hints_off(server, sit):
    table = server.plant(cobblekey.from_position(POSITIONS["cobble"]), hints=False)
    page = sit(table, 0)
    page.locator(".hand").wait_for()
    expect(page.get_by_role("button", name="Hint")).to_have_count(0)
    assert refusal(table.ask("/hint", 0, {"step": 1})) == (403, "hints_off")


@pytest.mark.usefixtures("no_estimate")
def test_a_review_shows_the_graph_the_wrong_play_and_a_turn_to_try_again(server, sit):
    state = cobblekey.from_position(POSITIONS["cobble"], referee="challenge")
    best = cobblekey.hint(state.view(0)).moves[0]
    view = state.view(0).to_json()
    for move in ["lay 2,0=g1", "accept", "draw 3 0", "pass"]:
        state = state.play(move)
    page = sit(server.plant(state.stop()), 0)
    page.get_by_role("link", name="Review").click()
    summary = page.locator(".dialog--review")
    expect(summary.locator("polyline")).to_have_count(2)
    expect(summary).to_contain_text("You got away with a wrong play")
    assert_accessible(page)
    press(page, "Try again", summary)
    expect(page.locator(".coach")).to_contain_text("Find a play that scores")
    CobblePlayer(page).make(best, view)
    expect(page.locator(".coach")).to_contain_text("You found it")
    press(page, "Played")
    expect(page.locator(".coach")).to_contain_text("the code says no at line 4")
    expect(page.locator(".step", has_text="1 <= 3")).to_be_visible()
    press(page, "Best")
    for cell, card in (place.split("=") for place in best.split()[1:]):
        expect(page.locator(f'.cell[data-place="{cell}"]')).to_have_attribute("data-card", card)
    press(page, "Later turn")
    expect(page.locator(".coach")).to_contain_text("Bashir scored 0")


@pytest.mark.parametrize("game", ["league", "codinca"])
def test_a_whole_games_review_opens_on_a_phone(server, sit, game):
    state, player = cobblekey.new_game(game, seed=1), cobblekey.bot("random", seed=1)
    while not state.is_over:
        state = state.play(player.choose(state.view(state.to_move)))
    page = sit(server.plant(state), 0, "phone", theme="dark")
    page.get_by_role("link", name="Review").click()
    page.get_by_role("button", name="Try again").first.click()
    press(page, "Best")
    expect(in_strip(page, "Best")).to_have_attribute("aria-pressed", "true")
    assert_accessible(page)
