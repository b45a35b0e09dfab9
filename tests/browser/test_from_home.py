"""A teacher's link to a unit, and the progress file that comes back from a shared device."""

import json

from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.course_pupil import Pupil, turns
from tests.browser.test_class_pages import press
from tests.browser.test_homework import go_in
from tests.browser.visibility import assert_in_sight
from tests.classes.client import Class
from tests.classes.test_course_work import UNIT
from tests.classes.test_homework import set_homework

BAD_FILES = {
    b"%PDF-1.7": "is not a Cobblekey progress file",
    b'{"format": "cobblekey-progress", "vers': "cut short",
    b'{"format": "cobblekey-progress", "version": 2}': "newer Cobblekey",
    b" " * 300_000: "too large",
}


def pick(page, content):
    """Gives the dialog that follows."""
    page.keyboard.press("Escape")
    with page.expect_file_chooser() as chooser:
        press(page, "Add my file")
    chooser.value.set_files({"name": "<b>.json", "mimeType": "text/plain", "buffer": content})
    return page.get_by_role("dialog")


def test_a_unit_done_at_home_reaches_the_teacher_once(server, site, person):
    lesson = Class(server)
    slips = lesson.enrol("Ada")
    set_homework(lesson, "unit")
    teacher = person("laptop")
    teacher.goto(f"/teach/{lesson.code}#key={lesson.key}")
    teacher.get_by_role("link", name="Homework").click()
    press(teacher, "Link for home")
    for typed in ("our site", site.url):
        teacher.get_by_label("Address of the site").fill(typed)
        press(teacher, "Save")
        expect(teacher.locator("dialog")).to_contain_text("not a web" if " " in typed else "Try")
    link = teacher.locator(".invite__link input").input_value()
    expect(teacher.locator(".invite__qr svg")).to_be_visible()
    assert_accessible(teacher)
    teacher.keyboard.press("Escape")

    home = person("short phone", at=site)
    home.goto(link)
    expect(home.locator(".top__game")).to_have_text("More, less and different")
    ada = Pupil(home, UNIT, "touch")
    ada.plant(list(turns(UNIT))[-2], questions=99, playing=True)
    ada.finish_match()
    ada.reach_check_up()
    ada.take_check_up()
    ada.player.press(ada.main_button)
    assert_in_sight(home.get_by_role("button", name="Save my file"))
    with home.expect_download() as download:
        press(home, "Save my file")
    saved = json.loads(download.value.path().read_bytes())
    saved["stars"]["lists"] = 3
    with_a_sisters = json.dumps(saved).encode()

    school = person("short phone")
    go_in(school, lesson, slips["Ada"])
    for content, reason in BAD_FILES.items():
        expect(pick(school, content).get_by_role("alert")).to_contain_text(reason)
    for outcome in ("Done at home: More, less and different.", "already has all of this"):
        dialog = pick(school, with_a_sisters)
        dialog.get_by_label("Not finished yet").uncheck()
        assert_accessible(school)
        press(school, "Add to my page")
        expect(dialog).to_contain_text(outcome)
    press(school, "Back to my page")
    expect(school.locator("#homework li")).to_contain_text(["Done at home"])
    expect(school.locator("#my-course .at-home")).to_have_text(["Done at home"])
    assert lesson.teach("/misreadings")["pupils"][0]["check_up"]["unit"] == UNIT

    expect(teacher.locator(".assignment [data-status=done]")).to_contain_text("Done at home")
    teacher.get_by_role("link", name="Report").click()
    expect(teacher.locator("#course-report .at-home")).to_have_text(["Done at home"])
    teacher.goto(f"/teach/{lesson.code}/pupils")
    expect(teacher.locator(".sheet__units")).to_contain_text("Done at home")
