"""The writing exercises: as puzzles with links, in a unit, and set for a class."""

import re
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from cobblekey.learning.exercises import exercise
from tests.browser.accessibility import assert_accessible
from tests.browser.course_pupil import Pupil, played
from tests.browser.person import Person
from tests.browser.visibility import assert_in_sight
from tests.classes.client import Class

ORDER = exercise("order/for-loops/1")
FIX = exercise("fix/totals/1")
WRITE = exercise("write/comparisons/1")


def open_exercise(page, made):
    page.goto(f"/puzzles/{made.kind}/{made.seed}?unit={made.unit}")
    page.locator(".exercise").wait_for()
    return page


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def lines_of(code):
    """Each line's text and depth."""
    return [(line.strip(), (len(line) - len(line.lstrip())) // 4) for line in code.split("\n")]


def unused(page, text):
    return button(page.locator(".ordering__unused"), text).first


def placed(page):
    rows = page.locator(".ordering__list li").evaluate_all(
        "rows => rows.map(row => [row.textContent, +row.style.getPropertyValue('--depth')])"
    )
    return [tuple(row) for row in rows]


def assert_right(page):
    expect(page.locator(".exercise__verdict")).to_contain_text("That works!")


def test_lines_are_ordered_by_taps_and_survive_a_reload(person):
    page = open_exercise(person("short phone"), ORDER)
    child = Person(page, "touch")
    child.press(button(page, "Check"))
    expect(page.locator(".ordering .problem")).to_contain_text("Put some lines")
    child.press(unused(page, ORDER.spares[0]))
    child.press(button(page, "Take the line out"))
    first, *rest = lines_of(ORDER.answer)
    for text, depth in rest:
        child.press(unused(page, text))
        for _ in range(depth):
            child.press(button(page, "Indent the line more"))
    child.press(unused(page, first[0]))
    for _ in rest:
        child.press(button(page, "Move the line up"))
    assert_accessible(page)

    page.reload()
    page.locator(".ordering").wait_for()
    assert placed(page) == [first, *rest]
    child.press(button(page, "Check"))
    assert_right(page)
    assert_in_sight(page.locator(".exercise__verdict"))


@pytest.mark.parametrize(("device", "using"), [("desktop", "mouse"), ("tablet", "touch")])
def test_a_drag_places_a_line_indents_it_and_takes_it_out(person, device, using):
    page = open_exercise(person(device), ORDER)
    child = Person(page, using)
    rows = page.locator(".ordering__list li")

    def drag_to_top(grip, depth):
        box = page.locator(".ordering__list").bounding_box()
        spot = {"x": box["x"] + 50 + 38 * depth, "y": box["y"] + 6, "width": 0, "height": 0}
        child.drag(grip, SimpleNamespace(bounding_box=lambda: spot))

    drag_to_top(unused(page, ORDER.spares[0]).locator(".line__grip"), 0)
    expect(rows).to_have_count(1)
    for count, (text, depth) in enumerate(reversed(lines_of(ORDER.answer)), 2):
        drag_to_top(unused(page, text).locator(".line__grip"), depth)
        expect(rows).to_have_count(count)
    child.drag(rows.last.locator(".line__grip"), page.locator(".ordering__tray"))
    expect(unused(page, ORDER.spares[0])).to_be_visible()
    assert placed(page) == lines_of(ORDER.answer)


def test_lines_are_ordered_by_keyboard_and_each_change_is_announced(person):
    page = open_exercise(person(), ORDER)
    child = Person(page, "keyboard")
    rows = page.locator(".ordering__list .line")

    def reach_last():
        """In the program, only the up and down arrows move focus."""
        child.press(page.locator('.ordering__list [tabindex="0"]'))
        for _ in range(rows.count()):
            page.keyboard.press("ArrowDown")

    first, *rest = lines_of(ORDER.answer)
    for text, depth in [*rest, first, (ORDER.spares[0], 0)]:
        child.press(unused(page, text))
        reach_last()
        for _ in range(depth):
            page.keyboard.press("ArrowRight")
    page.keyboard.press("Delete")
    reach_last()
    for _ in rest:
        page.keyboard.press("Shift+ArrowUp")
    expect(page.locator("#announcer")).to_contain_text(f"{first[0]}, line 1 of {len(rest) + 1}")
    child.press(button(page, "Check"))
    assert_right(page)


def test_a_bug_is_shown_by_its_counterexample_and_trace(person):
    page = open_exercise(person("laptop", theme="dark"), FIX)
    box = page.get_by_role("textbox", name="Your code")
    expect(box).to_have_value(FIX.buggy)
    button(page, "Check").click()
    expect(page.locator(".exercise__verdict")).to_contain_text("Yours ")
    expect(page.locator(".exercise__feedback .steps__list")).to_contain_text("total")
    assert_accessible(page)

    box.fill(FIX.reference)
    expect(page.get_by_text("You have changed your code")).to_be_visible()
    button(page, "Start again").click()
    expect(box).to_have_value(FIX.buggy)
    button(page, "Bring my code back").press("Enter")
    box.press("Control+Enter")
    assert_right(page)


def test_a_card_is_written_with_the_sign_keys_and_counts_as_a_puzzle(person):
    page = open_exercise(person("short phone"), WRITE)
    child = Person(page, "touch")
    box = page.get_by_role("textbox", name="Your code")
    box.fill("x = 1\nreturn ")
    child.press(button(page, "("))
    child.press(button(page, "Check"))
    expect(page.locator(".code-editor .problem")).to_contain_text("Line 2")
    expect(page.locator(".code-box__lines [data-fault]")).to_have_text("2")

    page.reload()
    expect(box).to_have_value("x = 1\nreturn (")
    box.fill(WRITE.reference)
    child.press(button(page, "Check"))
    assert_right(page)
    page.get_by_role("link", name="Puzzles", exact=True).first.tap()
    expect(page.locator('[data-solved="write"]')).to_contain_text("1")
    assert_accessible(page)
    page.locator("#writing select").select_option("dicts")
    button(page, "Try one Fix the bug").tap()
    expect(page).to_have_url(re.compile(r"/puzzles/fix/\d+\?unit=dicts$"))


def test_a_unit_has_each_kind_and_a_reload_keeps_its_place(person):
    page = person("short phone")
    pupil = Pupil(page, "totals")
    child = Person(page, "touch")
    pupil.plant(played("totals", FIX.seed), questions=99, playing=True)
    child.press(pupil.main_button)
    heading = page.locator(".unit h2")
    expect(heading).to_have_text("Order the lines: 1 of 3")
    assert_in_sight(page.locator(".ordering__unused .line").first)
    assert_in_sight(page.locator(".unit-progress li").last)
    child.double_press(button(page, "Skip"), page.locator('[data-kind="fix"]').wait_for)
    page.get_by_role("textbox", name="Your code").fill(FIX.reference)
    page.reload()
    expect(heading).to_have_text("Fix the bug: 2 of 3")
    child.press(button(page, "Check"))
    assert_right(page)
    assert_in_sight(page.locator(".exercise__verdict"))
    assert_accessible(page)
    page.reload()
    child.press(button(page, "Next"))
    expect(heading).to_have_text("Write a card: 3 of 3")
    child.press(button(page, "Skip"))
    expect(heading).to_have_text("Check-up")


def test_a_teacher_sets_writing_and_a_pupil_does_it(server, person):
    lesson, teacher, pupil = Class(server, name="Writers"), person(), person("short phone")
    child = Person(pupil, "touch")
    pupil.goto(f"/c/{lesson.code}")
    pupil.get_by_label("Your nickname").fill("Ada")
    child.press(button(pupil, "Join the class"))
    teacher.goto("/teach")
    button(teacher, "Open Writers").click()
    teacher.locator("#unit-row select").select_option("equals")
    button(teacher, "Set writing").click()

    child.press(pupil.get_by_role("link", name="Order the lines: 1 of 3"))
    child.press(button(pupil, "Skip"))
    child.press(button(pupil.locator("dialog"), "Skip"))
    child.press(pupil.get_by_role("link", name="Fix the bug: 2 of 3"))
    child.press(button(pupil, "Check"))
    expect(pupil.locator(".exercise__verdict")).to_contain_text("Yours ")
    assert_accessible(pupil)

    teacher.get_by_role("link", name="Report").click()
    button(teacher, "Fix the bug, unit 1").click()
    expect(teacher.locator(".dialog--stepper .verdict")).to_be_visible()
    right = re.search("return .+", teacher.locator(".dialog--stepper").inner_text())[0]
    pupil.get_by_role("textbox", name="Your code").fill(right)
    child.press(button(pupil, "Check"))
    pupil.get_by_role("link", name="Next").wait_for()
    pupil.reload()
    child.press(pupil.get_by_role("link", name="Next"))
    expect(pupil.get_by_role("link", name="Write a card: 3 of 3")).to_be_visible()
