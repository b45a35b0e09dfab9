"""From a class list to slips, and who gets in on a shared computer."""

import re

from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.test_class_pages import press
from tests.classes.client import Class
from tests.classes.test_class_list import EXPORT
from tests.classes.test_names import wide


def test_a_list_becomes_slips_that_let_each_pupil_in(server, person):
    lesson, teacher, pupil = Class(server), person(), person("phone")
    teacher.add_init_script("window.print = () => {}")
    teacher.goto(f"/teach/{lesson.code}#key={lesson.key}")
    press(teacher, "Add a class list")
    file = {"name": "7B.csv", "mimeType": "text/csv", "buffer": EXPORT.encode("utf-16")}
    teacher.get_by_label("Open CSV or xlsx").set_input_files(file)
    teacher.get_by_label("Nickname for Samantha King").fill("sam b")
    press(teacher, "Add 3 pupils")
    expect(teacher.locator("dialog .problem")).to_contain_text("Two pupils would be called")
    assert_accessible(teacher)
    teacher.get_by_label("Nickname for Samantha King").fill("<b>Sammy</b>")
    press(teacher, "Add 3 pupils")
    press(teacher, "Print slips", teacher.locator("dialog"))
    expect(teacher.locator(".slip bdi")).to_have_text(["<b>Sammy</b>", "Águila", "Sam B"])
    class_code, slip = teacher.locator(".slip").nth(1).locator("code").all_text_contents()

    pupil.goto("/")
    pupil.get_by_label("Got a code?").fill(wide(class_code.replace(" ", "")))
    press(pupil, "Join")
    pupil.get_by_label("Slip code").fill(slip)
    assert_accessible(pupil)
    press(pupil, "Go in")
    expect(pupil.locator("h1")).to_have_text("Hello, Águila.")
    expect(teacher.locator(".pupil--present")).to_contain_text("Águila")


def test_the_next_pupil_at_a_computer_cannot_open_the_last_ones_hand(server, person):
    lesson, first = Class(server, 1), person()
    first.goto(f"/c/{lesson.code}")
    first.get_by_label("Your nickname").fill("Ana")
    press(first, "Join the class")
    expect(first.locator("h1")).to_have_text("Hello, Ana.")
    lesson.teach("/round", {"game": "league", "players": 4})
    expect(first.locator(".hand__card").first).to_be_visible()
    table = first.url
    lesson.teach("/lock", {"locked": True})
    lesson.teach("/readmit", {"pupil": lesson.number_of("Pupil 0")})

    second = first.context.new_page()
    second.goto("/")
    second.locator("#my-games a").click()
    expect(second.locator("h1")).to_have_text("Are you Ana?")
    press(second, "No, I’m someone else")
    expect(first).to_have_url(re.compile(f"/c/{lesson.code}$"))
    expect(second.locator("#activity")).to_contain_text("Tap your name")
    expect(second.locator("#activity")).not_to_contain_text("locked")
    press(second, "Pupil 0")
    expect(second.locator("#problem")).to_contain_text("on this device")
    second.goto("/")
    expect(second.get_by_role("button", name="Join", exact=True)).to_be_enabled()
    expect(second.locator("#my-games")).to_be_hidden()
    second.goto(table)
    expect(second.locator(".message-page")).to_be_visible()


def test_an_old_secret_link_keeps_the_working_key_and_a_new_one_replaces_it(server, person):
    lesson, page = Class(server, 1), person()
    old, lesson.key = lesson.key, lesson.ask("/key", None, {}).json()["key"]
    for key in (lesson.key, old):
        page.goto("/teach")
        page.goto(f"/teach/{lesson.code}#key={key}")
        expect(page.locator(".pupil")).to_be_visible()
    newest = lesson.ask("/key", None, {}).json()["key"]
    expect(page.locator("#dashboard")).to_be_hidden()
    page.goto(f"/teach/{lesson.code}#key={newest}")
    expect(page.locator(".pupil")).to_be_visible()
    assert "key" not in page.url
