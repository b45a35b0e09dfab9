"""The language menu, in the site's header and at a table."""

import time

from playwright.sync_api import expect

import cobblekey
from tests.browser.accessibility import assert_accessible
from tests.browser.visibility import assert_in_sight

DAY = 24 * 60 * 60


def test_the_headers_choice_outranks_the_browser_and_is_kept(person):
    page = person("short phone")
    page.goto("/")
    menu, spanish = page.locator("#language-menu summary"), page.locator('button[lang="es"]')
    assert abs(menu.bounding_box()["y"] - page.locator("#nickname").bounding_box()["y"]) < 4
    menu.tap()
    assert_in_sight(spanish)
    assert_accessible(page)
    page.keyboard.press("Escape")
    expect(spanish).to_be_hidden()
    for key in ("Enter", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_role("heading", level=1)).to_have_text("Toma asiento.")
    expect(page.locator(".quick select").first).to_contain_text("Fácil")

    [cookie] = page.context.cookies()
    assert cookie["value"] == "es" and cookie["expires"] > time.time() + 300 * DAY
    page.goto("/puzzles")
    expect(page.locator("html")).to_have_attribute("lang", "es")


def test_a_table_changes_language_and_keeps_the_seat(server, sit):
    page = sit(
        server.plant(cobblekey.new_game("codinca", 2, seed=1)), 0, "short phone", locale="es"
    )
    page.locator(".top__menu").tap()
    page.get_by_role("radio", name="English").tap()
    expect(page.locator(".board")).to_contain_text("Your keys")


def test_a_unit_changes_language_before_it_has_a_board(person):
    page = person("short phone")
    page.goto("/course/equals")
    page.get_by_role("button", name="Language").tap()
    page.get_by_role("radio", name="Español").tap()
    expect(page.get_by_role("heading", level=1)).to_have_text("Una carta es una pregunta")
    assert_in_sight(page.get_by_role("button", name="Idioma"))


def test_a_browser_that_blocks_cookies_is_told_so(person):
    page = person()
    page.add_init_script("Object.defineProperty(document, 'cookie', { get: () => '', set() {} })")
    page.goto("/puzzles")
    page.locator("#language-menu summary").click()
    page.get_by_role("button", name="Español").click()
    expect(page.locator("#language-menu")).to_contain_text("This browser blocks cookies")
