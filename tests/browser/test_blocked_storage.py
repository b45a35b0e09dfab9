"""A browser that blocks storage plays for as long as its tab lives, or is told before it joins."""

from playwright.sync_api import expect

from tests.browser.test_table_actions import press
from tests.classes.client import Class
from tests.server.harness import people

BLOCK = """for (const name of {names}) Object.defineProperty(window, name, {{
  get() {{ throw new DOMException("Access is denied.", "SecurityError"); }}
}})"""


def blocking(page, *names):
    page.add_init_script(BLOCK.format(names=list(names)))
    return page


def test_session_storage_carries_a_pupil_from_the_class_to_their_table(server, person):
    lesson, page = Class(server, 1), blocking(person(), "localStorage")
    page.goto(f"/c/{lesson.code}")
    page.get_by_label("Your nickname").fill("Ada")
    press(page, "Join the class")
    expect(page.locator("h1")).to_contain_text("Ada")
    lesson.teach("/round", {"game": "cobble", "players": 2})
    expect(page.locator(".hand")).to_be_visible()
    page.reload()
    expect(page.locator(".hand")).to_be_visible()


def test_with_no_storage_at_all_each_door_says_so_first(server, person):
    page = blocking(person(), "localStorage", "sessionStorage")
    blocked = page.get_by_text("This browser blocks cookies and site data")
    page.goto(f"/c/{Class(server).code}")
    expect(blocked).to_be_visible()
    expect(page.get_by_label("Your nickname")).to_have_count(0)

    for path, action in [("/teach", "Create the class"), ("/new", "Create the table")]:
        page.goto(path)
        press(page, action)
        expect(blocked).to_be_visible()

    page.goto(f"/t/{server.table('cobble', [*people(1), {}]).code}")
    expect(page.locator(".sit-down")).to_contain_text("you lose your seat if you reload")
    page.get_by_label("Your nickname").fill("Kofi")
    press(page, "Sit down")
    expect(page.locator(".hand")).to_be_visible()
