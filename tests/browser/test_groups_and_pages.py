"""A teacher groups a class, swaps two pupils, and prints a page for each."""

import pypdfium2 as pdfium
import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.test_class_check_up import STRICT, open_as, press
from tests.classes.client import Class
from tests.classes.readers import reader, sit_check_up
from tests.classes.test_hand_in import approve

LONG = "W" * 40


def open_tab(page, lesson, name):
    page.goto(f"/teach/{lesson.code}#key={lesson.key}")
    expect(page.locator("#dashboard")).to_be_visible()
    page.locator(".class-tabs").get_by_role("link", name=name).click()


@pytest.fixture
def lesson(server):
    lesson = Class(server)
    for name in ("Ada", "محمد", LONG):
        lesson.join(name)
    lesson.teach("/task", {"kind": "check-up", "unit": "comparisons"})
    sit_check_up(lesson, "Ada", reader())
    sit_check_up(lesson, "محمد", reader(STRICT))
    lesson.teach("/orders", {"order": "task_over"})
    return lesson


def test_suggested_groups_are_seated_apart_and_a_swapped_pupil_is_moved(lesson, person):
    teacher, ada = person(), person("phone")
    open_as(ada, lesson, "Ada")
    open_tab(teacher, lesson, "Groups")
    press(teacher, "Suggest groups")
    expect(teacher.locator("dialog")).to_contain_text("Group C: ready for more")
    press(teacher, "Use these groups")
    expect(teacher.locator('[data-group="2"]')).to_contain_text("Ada")
    teacher.locator("#cards-2").select_option("shift:1")
    teacher.get_by_label("By group").check()
    expect(teacher.locator("#seating-help")).to_contain_text("its own tables")
    teacher.reload()
    expect(teacher.locator("#cards-2")).to_have_value("shift:1")
    assert_accessible(teacher)

    open_tab(teacher, lesson, "Lesson")
    press(teacher, "Seat everyone")
    ada.wait_for_url("**/t/*")
    own, other = (lesson.me(name)["table"]["code"] for name in ("Ada", LONG))
    assert own != other
    press(teacher, "Swap two pupils")
    teacher.get_by_label("This pupil").select_option(label="Ada")
    teacher.get_by_label("Changes places with").select_option(label=LONG)
    press(teacher, "Swap them")
    ada.wait_for_url(f"**/t/{other}")
    expect(ada.locator("body")).to_contain_text("Your teacher moved you")
    assert "Group" not in ada.locator("body").inner_text()


def test_each_pupil_prints_on_one_page(lesson, person):
    code = "# A comment that is long enough to need a second line\n" * 14 + "return card.value > 4"
    approve(lesson, "Ada", {"kind": "condition", "title": "<b>Big</b>", "code": code})
    teacher = person()
    open_tab(teacher, lesson, "Report")
    teacher.get_by_role("link", name="A page for each pupil").click()
    expect(teacher.locator(".sheet")).to_have_count(3)
    assert_accessible(teacher)
    for paper in ("A4", "Letter"):
        pages = pdfium.PdfDocument(teacher.pdf(format=paper))
        assert [page.get_textpage().get_text_range().count("Next step") for page in pages] == [
            1
        ] * 3

    open_tab(teacher, lesson, "Report")
    teacher.locator("#rows").select_option("pupils")
    teacher.locator("#lesson").select_option("0")
    with teacher.expect_download() as download:
        press(teacher, "CSV")
    assert download.value.suggested_filename == f"report-{lesson.code}-1.csv"
    assert len(download.value.path().read_text(encoding="utf-8-sig").splitlines()) == 4
    press(teacher, "Ada")
    teacher.get_by_role("link", name="Page to print").click()
    expect(teacher.locator(".sheet")).to_have_count(1)
    expect(teacher.locator(".sheet")).to_contain_text("<b>Big</b>")
