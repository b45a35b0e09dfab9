"""On short screens, the learning pages keep the instruction and the next action in sight."""

import pytest

from tests.browser.card_player import CobblePlayer
from tests.browser.conftest import DEVICES, SHORT_SCREENS
from tests.browser.test_coach_truth import open_chapter
from tests.browser.test_puzzles import answer, opened
from tests.browser.visibility import assert_in_sight

TRACE = [".listing >> nth=0", ".steps__controls .button >> nth=0"]


def assert_always_in_sight(page, *selectors, before=lambda: None):
    for screen in SHORT_SCREENS:
        page.set_viewport_size(DEVICES[screen]["viewport"])
        before()
        for selector in selectors:
            assert_in_sight(page.locator(selector))


@pytest.mark.parametrize(("kind", "level"), [("solves", 3), ("asterisk", 3)])
def test_a_puzzle_shows_its_question_code_and_answers_together(person, kind, level):
    page = person("short phone")
    puzzle = opened(page, kind, 11, level)
    assert_always_in_sight(page, ".question", ".listing >> nth=0", ".tray .button >> nth=-1")
    answer(CobblePlayer(page, "touch"), puzzle, puzzle.choices[0])
    assert_always_in_sight(page, ".result", '[data-key="next"]', *TRACE)


def test_an_example_in_the_gallery_brings_its_trace(person):
    page = person("short phone")
    page.goto("/cards/W5")
    assert_always_in_sight(page, *TRACE, before=page.locator(".tray--misses .pick").first.tap)


@pytest.mark.parametrize(
    ("game", "number", "action"),
    [
        ("cobble", 0, '[data-do="play"]'),
        ("league", 0, '[data-do="play"]'),
        ("codinca", 4, ".turn-bar"),
    ],
)
def test_a_tutorial_shows_its_instruction_and_the_boards_buttons(person, game, number, action):
    page = person("short phone")
    open_chapter(page, game, number)
    assert_always_in_sight(page, ".coach__words", ".coach .button", action)
