"""A pupil with a misreading, from the class's check-up to the teacher's report to its clearing."""

import re

from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.classes.client import Class
from tests.classes.readers import reader, sit_check_up, verdicts

STRICT = "strict-includes-equal"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def open_as(page, lesson, name):
    lesson.teach("/readmit", {"pupil": lesson.number_of(name)})
    page.goto(f"/c/{lesson.code}")
    with page.expect_response("**/join") as joined:
        press(page, name)
    lesson.tokens[name] = joined.value.json()["token"]


def answer(page, question, solves):
    for row, verdict in enumerate(verdicts(question, solves)):
        page.locator(f'[name="run-{row}"][value="{str(verdict).lower()}"]').check()
    press(page, "Send my answers")


def practise(page, lesson, solves, numbers=(1, 2, 3)):
    for number in numbers:
        expect(page.locator("dialog h2")).to_contain_text(f"· {number} of 3")
        answer(page, lesson.ask(f"/me/practice/{STRICT}", lesson.tokens["Ada"], {}).json(), solves)


def test_a_misreading_is_found_reported_and_cleared(server, person):
    lesson, teacher, ada = Class(server), person(), person("phone")
    for name in ("Ada", "Ben"):
        lesson.join(name)
    open_as(ada, lesson, "Ada")
    teacher.goto(f"/teach/{lesson.code}#key={lesson.key}")
    teacher.locator("#unit-row select").select_option("comparisons")
    press(teacher, "Check-up")
    expect(ada.locator(".check-ask")).to_be_visible()
    assert_accessible(ada)
    sit_check_up(lesson, "Ben", reader())
    expect(teacher.locator("#progress")).to_contain_text("Still working: Ada")
    press(teacher, "Check-up")
    expect(teacher.locator("dialog")).to_contain_text("1 pupil has begun")
    press(teacher, "Let them go on")

    while question := lesson.me("Ada")["task"]["next"]:
        heading = f"Question {question['item'] + 1} of up to 12"
        expect(ada.locator("#activity h2")).to_have_text(heading)
        answer(ada, question, reader(STRICT))
        expect(ada.locator("#activity h2")).not_to_have_text(heading)
    press(ada, "See why")
    expect(ada.locator(".refutation__sentence")).to_contain_text("You may have read")
    expect(ada.locator(".reading")).to_have_count(2)
    assert_accessible(ada)

    teacher.get_by_role("link", name="Report").click()
    group = teacher.locator(f'[data-group="{STRICT}"]')
    expect(group).to_contain_text(re.compile(r"treats > as >=Ada(\d+) times in \1"))
    expect(teacher.locator('[data-group="sound"]')).to_contain_text("Ben")
    assert_accessible(teacher)
    group.get_by_role("button", name="Ada").click()
    expect(teacher.locator("dialog .reading--misread").first).to_be_visible()
    teacher.keyboard.press("Escape")
    press(teacher, "Project")
    press(teacher, "Show the two readings")
    expect(teacher.locator(".dialog--project .reading")).to_have_count(2)
    expect(teacher.locator("dialog")).not_to_contain_text("Ada")
    teacher.keyboard.press("Escape")

    press(ada, "Next")
    ada.locator("dialog").get_by_role("button", name="Practise").click()
    practise(ada, lesson, reader(), [1])
    expect(ada.locator("dialog h2")).to_contain_text("2 of 3")
    ada.reload()
    press(ada, "Practise")
    practise(ada, lesson, reader(), [2, 3])
    expect(ada.locator("dialog")).to_contain_text("It comes back later")

    press(teacher, "Set practice")
    press(ada, "Start")
    practise(ada, lesson, reader())
    expect(ada.locator("dialog h2")).to_have_text("You have put it right!")
    expect(group).to_contain_text("Cleared")
    expect(group.get_by_role("button", name="Set practice")).to_have_count(0)
