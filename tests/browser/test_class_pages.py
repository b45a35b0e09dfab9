"""A lesson at the pages: the teacher's laptop and a pupil's phone."""

import re

from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.classes.client import Class


def press(page, name, within=None):
    (within or page).get_by_role("button", name=name, exact=True).click()


def test_a_lesson_runs_from_a_new_class_to_its_report(server, person):
    teacher, pupil = person(), person("phone", theme="dark", secure=False)
    teacher.goto("/")
    teacher.get_by_role("link", name="Teach", exact=True).click()
    assert_accessible(teacher)
    press(teacher, "Create the class")
    code = teacher.locator(".invite__code").inner_text()

    pupil.goto("/")
    pupil.get_by_label("Got a code?").fill(code.lower())
    press(pupil, "Join")
    pupil.get_by_label("Your nickname").fill("<b>Ada</b>")
    assert_accessible(pupil)
    press(pupil, "Join the class")
    expect(teacher.locator(".pupil")).to_contain_text("<b>Ada</b>")
    teacher.locator("#unit-row select").select_option("variables")
    with teacher.expect_request("**/round") as sent:
        press(teacher, "Seat everyone")
    plan = sent.value.post_data_json
    assert (plan["unit"], plan["bot"], plan["hint_steps"]) == ("variables", "beginner", 2)
    assert (plan["options"]["rounds"], plan["options"]["level"]) == (6, 0)
    assert plan["options"]["fair_start"]
    expect(pupil.locator(".hand__card").last).to_have_attribute("aria-label", re.compile("^Card "))
    press(teacher, "Pause all")
    expect(pupil.locator(".banner")).to_contain_text("paused the game")
    assert_accessible(teacher)

    with teacher.context.expect_page() as opened:
        teacher.get_by_role("link", name="Project Table 1").click()
    projector = opened.value
    expect(projector.locator(".seats")).to_contain_text("<b>Ada</b>")
    expect(projector.locator(".hand")).to_have_count(0)
    assert "key" not in projector.url + teacher.url
    projector.close()

    # The page sets a check-up, but a quiz can still be set by request.
    headers = {"Authorization": sent.value.headers["authorization"]}
    quiz = {"kind": "quiz", "unit": "variables"}
    server.http.post(f"/api/classes/{code}/task", json=quiz, headers=headers)
    for number in range(1, 7):
        expect(pupil.locator("#activity h2")).to_have_text(f"Question {number} of 6")
        if number == 1:
            assert_accessible(pupil)
        pupil.locator('.check-code [data-term="def"]').tap()
        expect(pupil.locator(".glossary")).to_contain_text("makes a function")
        pupil.locator(".glossary").tap()
        pupil.locator(".choice").first.tap()
    expect(teacher.locator("#progress")).to_contain_text("1 of 1 have finished")

    teacher.get_by_role("link", name="Report").click()
    expect(teacher.locator(".mark")).to_have_count(2)
    assert_accessible(teacher)
    with teacher.expect_download() as download:
        press(teacher, "CSV")
    assert "<b>Ada</b>" in download.value.path().read_text(encoding="utf-8-sig")
    teacher.locator("#most-misread .button").first.click()
    expect(teacher.locator(".dialog--stepper .verdict--bad")).to_be_visible()


def test_a_set_puzzle_counts_and_leads_back_to_the_class(server, person):
    lesson, page = Class(server, 1), person()
    lesson.teach("/readmit", {"pupil": lesson.number_of("Pupil 0")})
    lesson.teach("/task", {"kind": "puzzles", "concepts": ["match"], "count": 2})
    page.goto(f"/c/{lesson.code}")
    press(page, "Pupil 0")
    page.get_by_role("link", name="Puzzle 1 of 2").click()
    page.get_by_role("button", name=re.compile("^Yes")).click()
    page.locator('[data-key="next"]').click()
    expect(page.get_by_role("link", name="Puzzle 2 of 2")).to_be_visible()
    assert lesson.teach("/report")["pupils"][0]["concepts"]["match"]["first_tries"] == 1

    page.goto(f"/teach/{lesson.code}#key={lesson.key}")
    page.get_by_text("More settings").click()
    page.get_by_label("Puzzles’ level").select_option("2")
    with page.expect_response("**/task") as asked:
        press(page, "Set puzzles")
    assert asked.value.status == 409
    with page.expect_response("**/task") as answered:
        press(page, "Replace it")
    assert answered.value.ok and answered.value.request.post_data_json["level"] == 2


def test_the_hosting_computer_reopens_a_class_prints_slips_and_deletes_it(server, person):
    lesson, page = Class(server, 2, "Last week"), person("phone")
    page.add_init_script("window.print = () => {}")
    page.goto("/teach")
    press(page, "Open Last week")
    press(page, "Print slips")
    press(page, "Print slips", page.locator("dialog"))
    slip = page.locator(".slip code").nth(1).text_content()
    assert lesson.join("Pupil 0", slip=slip).is_success
    assert_accessible(page)
    press(page, "Done")
    press(page, "Delete the class")
    press(page, "Delete the class", page.locator("dialog"))
    expect(page).to_have_url(re.compile("/teach$"))
    assert lesson.ask().status_code == 404
