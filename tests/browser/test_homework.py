"""Homework is set, done at home on a shared device, and collected."""

import re

from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.course_pupil import Pupil, played
from tests.browser.test_class_pages import press
from tests.classes.client import Class
from tests.classes.test_course_work import MISREADING, UNIT

KEY = f"course.attempt.{UNIT}"
OWN_KEY = "end => Object.keys(localStorage).find((key) => key.endsWith(end))"


class ClassPupil(Pupil):
    def stored_key(self):
        return self.page.evaluate(OWN_KEY, KEY)


def go_in(page, lesson, slip):
    page.goto(f"/c/{lesson.code}")
    page.get_by_label("Slip code").fill(slip)
    press(page, "Go in")
    expect(page.locator("#my-course")).to_be_visible()


def set_work(teacher, kind, *names):
    press(teacher, "Set homework")
    teacher.get_by_role("combobox", name="Work").select_option(kind)
    teacher.get_by_role("combobox", name="Unit").select_option(UNIT)
    if names:
        teacher.get_by_role("combobox", name="For").select_option("pupils")
    for name in names:
        teacher.get_by_label(name).check()
    press(teacher, "Save")
    expect(teacher.locator("dialog")).to_have_count(0)


def test_course_work_follows_its_pupil_and_no_other(server, person):
    lesson = Class(server)
    slips = lesson.enrol("Ada", "Ben")
    teacher = person("laptop", timezone_id="Pacific/Auckland")
    teacher.goto(f"/teach/{lesson.code}#key={lesson.key}")
    teacher.get_by_role("link", name="Homework").click()
    set_work(teacher, "unit")
    set_work(teacher, "check-up", "Ben")
    unit = teacher.locator(".assignment", has_text="Course unit")
    due = re.search(r"Due [^·]+", unit.inner_text())[0].strip()

    home = person("short phone", timezone_id="America/Los_Angeles")
    go_in(home, lesson, slips["Ada"])
    expect(home.locator("#homework li")).to_contain_text([due])
    home.get_by_role("link", name="Start").click()
    expect(unit.locator("[data-status=started]")).to_contain_text("Ada")
    ada = ClassPupil(home, UNIT, "touch")
    ada.plant(played(UNIT))
    ada.reach_check_up()
    ada.take_check_up(MISREADING)
    expect(unit.locator("[data-status=done]")).to_contain_text("Ada")
    expect(unit.locator("[data-status=not_started]")).to_contain_text("Ben")
    assert_accessible(teacher)

    # A new tab on the same device has not said who is there.
    shared = home.context.new_page()
    shared.goto("/learn")
    expect(shared.locator("#star-count")).to_contain_text(re.compile("^0 of"))
    shared.get_by_role("link", name="My page").click()
    press(shared, "No, I’m someone else")
    go_in(shared, lesson, slips["Ben"])
    assert shared.evaluate(OWN_KEY, KEY) is None
    shared.locator("#homework").get_by_role("button", name="Start").click()
    expect(shared.locator(".check-ask")).to_be_visible()
    press(shared, "Back to my page")
    with shared.expect_response("**/me/course"):
        shared.get_by_role("link", name="Open the course map").click()
    expect(shared.locator("#star-count")).to_contain_text(re.compile("^0 of"))
    expect(shared.locator(".map-misreadings")).to_be_hidden()

    wiped = person("short phone")
    go_in(wiped, lesson, slips["Ada"])
    expect(wiped.locator("#homework li")).to_contain_text(["Done"])
    assert_accessible(wiped)
    wiped.get_by_role("link", name="Open the course map").click()
    expect(wiped.locator("#star-count")).to_contain_text(re.compile("^3 of"))
    expect(wiped.locator(f"[data-misreading={MISREADING}]")).to_be_visible()

    teacher.get_by_role("link", name="Report").click()
    row = teacher.locator("#course-report tr", has_text="Ada")
    expect(row.get_by_role("img", name="3 of 3 stars")).to_be_visible()
