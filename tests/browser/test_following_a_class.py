"""A pupil's tab follows their class from any page, and the teacher can end the lesson."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.test_class_pages import press
from tests.classes.client import Class

PAIRS = {"game": "cobble", "players": 2}
PUZZLES = {"kind": "puzzles", "concepts": ["match"], "count": 2}
AT_TABLE = re.compile(r"/t/\w+$")


@pytest.fixture
def lesson(server):
    return Class(server, 1)


@pytest.fixture
def pupil(lesson, person):
    page = person("short phone")
    page.goto(f"/c/{lesson.code}")
    page.get_by_label("Your nickname").fill("Ada")
    press(page, "Join the class")
    expect(page.locator("h1")).to_have_text("Hello, Ada.")
    return page


def checks_in(page):
    """Wait for the poll that keeps a pupil present."""
    with page.expect_response("**/me") as polled:
        pass
    assert polled.value.ok


def test_a_pupil_is_brought_once_to_each_task_from_any_page(lesson, pupil):
    for path in ("/learn", "/course/if-else", "/rules/league"):
        pupil.goto(path)
        checks_in(pupil)
        assert pupil.url.endswith(path)
        lesson.teach("/orders", {"order": "task_over"})
        lesson.teach("/task", PUZZLES)
        expect(pupil.get_by_role("link", name="Puzzle 1 of 2")).to_be_visible()


def test_a_pupil_on_a_set_puzzle_or_at_a_finished_table_is_seated(lesson, pupil):
    lesson.teach("/task", PUZZLES)
    pupil.get_by_role("link", name="Puzzle 1 of 2").click()
    expect(pupil.get_by_role("button", name=re.compile("^Yes"))).to_be_visible()
    checks_in(pupil)
    lesson.teach("/round", PAIRS)
    expect(pupil).to_have_url(AT_TABLE)

    lesson.teach("/orders", {"order": "end"})
    expect(pupil.get_by_role("link", name="Back to the class").first).to_be_visible()
    [table] = lesson.teach("/round", PAIRS)["round"]["tables"]
    expect(pupil).to_have_url(re.compile(f"/t/{table['code']}$"))


def test_an_answer_that_comes_too_late_is_not_marked(lesson, pupil):
    lesson.teach("/task", PUZZLES)
    pupil.get_by_role("link", name="Puzzle 1 of 2").click()
    yes = pupil.get_by_role("button", name=re.compile("^Yes"))
    expect(yes).to_be_visible()
    lesson.teach("/orders", {"order": "end_lesson"})
    yes.click()
    expect(pupil.get_by_text("The teacher has moved on").first).to_be_visible()
    expect(pupil.get_by_text("Right!")).to_have_count(0)


def test_ending_the_lesson_frees_pupils_and_resuming_brings_them_back(lesson, pupil, person):
    teacher = person("laptop")
    teacher.goto(f"/teach/{lesson.code}#key={lesson.key}")
    bar = teacher.locator("#lesson-bar")
    expect(bar).to_contain_text("No lesson is on")
    lesson.teach("/round", PAIRS)
    expect(bar).to_contain_text("Lesson 1 began")
    expect(pupil).to_have_url(AT_TABLE)
    assert_accessible(teacher)

    press(teacher, "End the lesson")
    press(teacher, "End the lesson", teacher.locator("dialog"))
    expect(pupil.locator("#activity")).to_contain_text("Your game is saved")
    expect(bar).to_contain_text("No lesson is on")
    pupil.goto("/learn")
    press(teacher, "Resume all")
    expect(bar).to_contain_text("Lesson 2 began")
    expect(pupil).to_have_url(AT_TABLE)
