"""Two ready lessons a week apart, from a class list to a pupil's printed page."""

import re

import pypdfium2 as pdfium
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.test_class_check_up import STRICT, answer, practise
from tests.browser.test_class_pages import press
from tests.classes.client import Class
from tests.classes.readers import reader
from tests.classes.test_lesson_clock import a_week_passes
from tests.server.harness import until


class Term(Class):
    """The class that the teacher's page has open. The test reads its state by the API."""

    def __init__(self, server, teacher):
        self.server, self.tokens = server, {}
        self.code = teacher.locator(".invite__code").inner_text()
        self.watch(teacher)

    def watch(self, teacher):
        sent = teacher.wait_for_event("request", lambda one: one.url.endswith("/dashboard"))
        self.key = sent.headers["authorization"].split()[1]

    def arrive(self, page, name, act):
        with page.expect_response(lambda one: one.url.endswith("/join") and one.ok) as joined:
            act()
        self.tokens[name] = joined.value.json()["token"]

    def arrive_by_slip(self, page, name, slip):
        page.goto(f"/c/{self.code}")
        page.get_by_label("Slip code").fill(slip)
        self.arrive(page, name, lambda: press(page, "Go in"))


def tab(teacher, name):
    teacher.locator(".class-tabs").get_by_role("link", name=name).click()


def starter(teacher):
    press(teacher, "Next: project the starter")
    teacher.get_by_role("button", name=re.compile("^True")).click()
    expect(teacher.locator(".step").first).to_be_visible()
    for number in range(1, 7):
        expect(teacher.locator(".unit__heading")).to_contain_text(f"code {number} of 6")
        press(teacher, "Next code")


def game(teacher, lesson, ada, name):
    """A class's deals have no seed, so the moves go by the API, and Ada's page must show them."""
    press(teacher, "Next: seat everyone and play")
    expect(teacher.locator(".table-card")).to_have_count(1)
    [table], token = lesson.tables(), lesson.tokens["Ada"]
    ada.wait_for_url(f"**/t/{table.code}")
    for _ in range(2):
        until(lambda: table.tokens[table.look(token)["to_move"]])
        seat = table.look(token)["to_move"]
        now = table.play(seat, table.look(seat)["legal"][0])
    assert now["game"] == name
    ada.wait_for_function(
        "length => document.querySelector('.board')?.dataset.logged >= length",
        arg=len(now["view"]["log"]),
    )


def writing(teacher, ada):
    press(teacher, "Next: set the writing")
    ada.get_by_role("link", name=re.compile("1 of 4")).click()
    press(ada, "Skip")
    press(ada, "Skip", ada.locator("dialog"))
    expect(teacher.locator(".pupil", has_text="Ada")).to_contain_text("1/4")


def check_up(teacher, lesson, ada, solves):
    press(teacher, "Next: set the check-up")
    teacher.locator("dialog .button--main").click()
    expect(ada.locator(".check-ask")).to_be_visible()
    answer_all(ada, lambda: lesson.me("Ada")["task"], solves)
    press(teacher, "Next: end the lesson")


def answer_all(page, task, solves):
    while question := (task() or {}).get("next"):
        heading = page.locator("#activity h2", has_text=f"Question {question['item'] + 1} of")
        heading.wait_for()
        answer(page, question, solves)
        heading.wait_for(state="detached")


def test_two_ready_lessons_a_week_apart_end_in_a_printed_page(own_server, person):
    def wiped(device):
        page = person(device, at=own_server)
        page.add_init_script("window.print = () => {}")
        return page

    teacher, ada = wiped("laptop"), wiped("phone")
    teacher.goto("/teach")
    press(teacher, "Create the class")
    lesson = Term(own_server, teacher)
    press(teacher, "Add a class list")
    teacher.locator("dialog textarea").fill("Ada Abara\nBen Brook")
    press(teacher, "Suggest nicknames")
    press(teacher, "Add 2 pupils")
    press(teacher, "Print slips", teacher.locator("dialog"))
    adas_slip, bens_slip = (
        teacher.locator(".slip", has_text=name).locator("code").last.text_content()
        for name in ("Ada", "Ben")
    )
    press(teacher, "Done")

    lesson.arrive_by_slip(ada, "Ada", adas_slip)
    starter(teacher)
    lesson.join("Ben", slip=bens_slip)
    game(teacher, lesson, ada, "cobble")
    writing(teacher, ada)
    check_up(teacher, lesson, ada, reader(STRICT))
    expect(teacher.locator("#week h2")).to_contain_text("Week 2")
    tab(teacher, "Homework")
    press(teacher, "Set homework")
    expect(teacher.get_by_role("combobox", name="Unit")).to_have_value("comparisons")
    teacher.get_by_role("combobox", name="Work").select_option("check-up")
    press(teacher, "Save")
    expect(teacher.locator(".assignment")).to_contain_text("Not started (2)")
    for page in (teacher, ada):
        page.close()

    own_server.restart()
    home = wiped("short phone")
    lesson.arrive_by_slip(home, "Ada", adas_slip)
    press(home, "Practise")
    press(home, "Start", home.locator("dialog"))
    practise(home, lesson, reader())
    expect(home.locator("dialog")).to_contain_text("It comes back later")
    home.keyboard.press("Escape")
    home.locator("#homework").get_by_role("button", name="Start").click()
    answer_all(home, lambda: lesson.me("Ada")["homework"][0]["task"], reader())
    home.close()

    a_week_passes(own_server)
    teacher, ada = wiped("short phone"), wiped("phone")
    teacher.goto("/teach")
    press(teacher, "Open My class")
    expect(teacher.get_by_role("button", name="Next: project")).to_be_in_viewport()
    lesson.watch(teacher)
    expect(teacher.locator(".table-card")).not_to_contain_text("Not connected")
    press(teacher, "Readmit everyone")
    ada.goto(f"/c/{lesson.code}")
    press(ada, "Ada")
    expect(teacher.locator("#claims li b")).to_have_text(ada.locator("#activity code").inner_text())
    assert_accessible(teacher)
    lesson.arrive(ada, "Ada", lambda: press(teacher, "Let in"))
    ada.locator(".misreadings .button").click()
    practise(ada, lesson, reader())
    expect(ada.locator("dialog h2")).to_have_text("You have put it right!")

    starter(teacher)
    lesson.join("Ben", slip=bens_slip)
    game(teacher, lesson, ada, "league")
    writing(teacher, ada)
    check_up(teacher, lesson, ada, reader())
    expect(teacher.locator("#week h2")).to_contain_text("Week 3")
    tab(teacher, "Homework")
    expect(teacher.locator("[data-status=done]")).to_contain_text("Ada")
    expect(teacher.locator("[data-status=not_started]")).to_contain_text("Ben")

    tab(teacher, "Report")
    expect(teacher.locator("#lesson option")).to_have_count(3)
    teacher.get_by_role("link", name="A page for each pupil").click()
    teacher.get_by_label("Whose page").select_option(label="Ada")
    [paper] = pdfium.PdfDocument(teacher.pdf(format="A4"))
    printed = " ".join(paper.get_textpage().get_text_range().split())
    assert printed.startswith("Ada My class")
    assert printed.count("Week of") == 2
    first = re.search(r"First: (\d+) of (\d+) right \d+ \w+, More, less and different", printed)
    assert int(first[1]) < int(first[2])
    assert re.search(r"Latest: (\d+) of \1 right \d+ \w+, If and else", printed)
    assert "Misreadings cleared More than, or the same?" in printed
    assert "Next step" in printed
