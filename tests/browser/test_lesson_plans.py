"""A teacher steps through a ready lesson, and changes, copies and prints a plan."""

import re

from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.test_class_pages import press
from tests.classes.client import Class


def open_class(page, lesson):
    page.goto(f"/teach/{lesson.code}#key={lesson.key}")
    expect(page.locator("#week h2")).to_be_visible()
    return page


def test_next_takes_a_class_through_a_lesson_from_either_device(server, person):
    lesson = Class(server, 2)
    laptop, phone = (open_class(person(device), lesson) for device in ("laptop", "short phone"))
    assert_accessible(laptop)
    press(laptop, "Next: project the starter")
    expect(laptop.locator(".unit__heading")).to_contain_text("code 1 of 6")
    expect(laptop.locator(".step")).to_have_count(0)
    laptop.get_by_role("button", name=re.compile("^False")).click()
    expect(laptop.locator(".unit__verdict")).to_contain_text("True")
    expect(laptop.locator(".step").first).to_be_visible()
    for number in range(2, 7):
        press(laptop, "Next code")
        expect(laptop.locator(".unit__heading")).to_contain_text(f"code {number} of 6")
    laptop.reload()
    press(laptop, "Next code")
    expect(laptop.locator(".unit__title")).to_have_text("How to play Cobble the Code")
    assert_accessible(laptop)

    for name in lesson.tokens:
        lesson.me(name)
    press(phone, "Next: seat everyone and play")
    expect(laptop.locator(".table-card")).to_have_count(1)
    laptop.get_by_role("button", name="Next: set the writing").dblclick(delay=100)
    expect(phone.locator("#week [aria-current]")).to_contain_text("Writing")
    laptop.reload()
    press(laptop, "Next: set the check-up")
    press(laptop, "Next: end the lesson")
    expect(phone.locator("#week h2")).to_have_text("Week 2: Variables and sums · If and else")
    expect(phone.locator("#unit-row select")).to_have_value("comparisons")


def test_a_plan_is_changed_copied_printed_and_chosen(server, person):
    other, lesson, page = Class(server, name="8B"), Class(server), person("laptop")
    open_class(page, other)
    open_class(page, lesson).get_by_role("link", name="Plans").click()
    week = page.locator("#plans > li").nth(2)
    press(page, "Change", week)
    page.get_by_label("Title").fill("<b>Ours</b>")
    page.get_by_label("6. Lists").uncheck()
    page.get_by_label("Writing", exact=True).fill("0")
    expect(page.locator("dialog output")).to_have_text("35 minutes in all")
    assert_accessible(page)
    press(page, "Save")
    expect(week.locator("h2")).to_have_text("<b>Ours</b>")
    expect(week.locator(".plan-steps li")).to_have_count(3)

    press(page, "Copy", week)
    page.get_by_label("8B").check()
    press(page, "Copy", page.locator("dialog"))
    expect(page.locator("dialog")).to_contain_text("Copied to 8B.")
    assert other.teach("/plans")["plans"][2]["plan"]["units"] == ["and-or"]
    page.keyboard.press("Escape")
    assert_accessible(page)

    with page.expect_download() as download:
        press(page, "Print", week)
    assert download.value.path().read_bytes().startswith(b"%PDF")
    press(page, "Teach this next", week)
    expect(page.locator("#week h2")).to_have_text("Week 3: <b>Ours</b>")


def test_the_ticked_concepts_outlast_a_visit_to_the_report(server, person):
    lesson = Class(server, 1)
    page = open_class(person("laptop"), lesson)
    page.locator("#deck-row select").select_option("concepts")
    page.locator('[value="match"][name="concept"]').uncheck()
    page.locator('[value="lists"][name="concept"]').check()
    ticked = page.locator('[name="concept"]:checked')
    other = open_class(person("laptop"), lesson)
    expect(other.locator('[value="lists"][name="concept"]')).to_be_checked()

    page.get_by_role("link", name="Report").click()
    page.get_by_role("link", name="Lesson", exact=True).click()
    expect(ticked.first).to_be_visible()
    with page.expect_request("**/task") as sent:
        press(page, "Check-up", page.locator("#plan"))
    assert set(sent.value.post_data_json["concepts"]) == {"if-else", "for-loops", "lists"}
