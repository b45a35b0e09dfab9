"""What the coach says fits what is on the board, in hints, tutorials, reviews and puzzles."""

import re

import pytest
from playwright.sync_api import expect

import cobblekey
from cobblekey.core.messages import say
from tests.browser.card_player import CobblePlayer
from tests.browser.codinca_player import Player
from tests.browser.test_card_boards import POSITIONS
from tests.browser.test_puzzles import answer, button, opened, told
from tests.browser.test_table_actions import press


def open_chapter(page, game, number):
    page.goto("/learn")
    page.evaluate(f"localStorage['cobblekey.tutorial.{game}'] = '{number}'")
    page.goto(f"/tutorial/{game}")
    expect(page.locator(".coach b")).to_contain_text(f"{number + 1} of")


@pytest.mark.usefixtures("no_estimate")
def test_a_wrong_play_is_never_the_best_in_a_review(server, sit):
    start = cobblekey.from_position(POSITIONS["cobble"], referee="challenge")
    page = sit(server.plant(start.play("lay 2,0=g1").stop()), 0)
    page.get_by_role("link", name="Review").click()
    summary, coach = page.locator(".dialog--review"), page.locator(".coach")
    expect(summary).to_contain_text(say("coach.review.wrong_waiting_you"))
    press(page, "Try again", summary)
    expect(coach).to_contain_text("Find a play")
    CobblePlayer(page).make("lay 2,0=g1", start.view(0).to_json())
    expect(coach).to_contain_text(re.compile("That play is wrong.*line 4"))
    press(page, "Best")
    for place in cobblekey.hint(start.view(0)).moves[0].split()[1:]:
        cell, card = place.split("=")
        expect(page.locator(f'.cell[data-place="{cell}"]')).to_have_attribute("data-card", card)


def test_codincas_tutorial_follows_undo_and_praises_only_a_real_block(person):
    page = person("short phone")
    player = Player(page, "touch")
    open_chapter(page, "codinca", 0)
    player.make("flip a1")
    told(page, "tutorial.not_yet")
    player.press(player.button("codinca.bar.undo"))
    told(page, "tutorial.codinca.switch.task")
    expect(page.locator(".coach")).not_to_contain_text(say("tutorial.not_yet"))

    open_chapter(page, "codinca", 5)
    for move in ["switch c2 d2", "flip d2", "end"]:
        player.make(move)
    told(page, "tutorial.codinca.block.wrong")


@pytest.mark.parametrize(
    ("number", "name", "card", "cell"), [(0, "kickoff", "r2", "1,0"), (1, "condition", "g4", "0,1")]
)
def test_a_card_that_the_code_refuses_brings_the_chapters_explanation(
    person, number, name, card, cell
):
    page = person("short phone")
    player = CobblePlayer(page, "touch")
    open_chapter(page, "cobble", number)
    if name == "kickoff":
        player.put("C2", "0,0")
    player.press(player.held(card))
    player.press(player.place(cell))
    told(page, f"tutorial.cobble.{name}.wrong")
    player.press(player.held("b4" if name == "kickoff" else "r6"))
    told(page, f"tutorial.cobble.{name}.task")


def test_the_asterisk_puzzle_keeps_the_picks_beside_the_answer(person):
    page = person("short phone")
    puzzle = opened(page, "asterisk", 11, 2)
    fitting = puzzle.answers[0].split()
    misfit = next(card for card in puzzle.choices if card not in fitting)
    answer(CobblePlayer(page, "touch"), puzzle, misfit)
    told(page, "puzzle.wrong")
    expect(page.locator(".pick", has_text="Your pick")).to_have_accessible_name(
        f"{say('puzzle.asterisk.misfits', {'card': misfit})}. Your pick"
    )
    expect(page.locator(".pick", has_text="Missed")).to_have_count(len(fitting))


def test_accepting_the_wrong_play_is_pointed_out(person):
    page = person()
    puzzle, player = opened(page, "wrong-play", 11, 1), CobblePlayer(page)
    number = puzzle.choices.index(puzzle.answers[0]) + 1
    player.press(button(page, "puzzle.wrong-play.play", number=number))
    expect(page.locator(".coach b")).to_contain_text(str(number))
    player.press(player.button("accept"))
    expect(page.locator(".coach")).to_contain_text(f"Play {number} was the wrong one")
    expect(page.locator(".ruling .verdict--bad")).to_be_visible()
