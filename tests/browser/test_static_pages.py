"""What the pages do differently on the static site: languages, addresses, and having no server."""

import re

from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.course_pupil import Pupil


def test_a_link_to_a_unit_is_read_before_python_in_the_readers_language(person, site):
    site.files.python_allowed.clear()
    page = person("short phone", at=site, locale="es-MX")
    pupil = Pupil(page, "equals", "touch")
    page.goto(f"{site.url}course/equals/")
    page.wait_for_url(f"{site.url}es/course/equals/")
    pupil.choose(True)
    expect(pupil.verdict).to_contain_text("El código responde True")

    page.get_by_role("button", name="Idioma").click()
    page.get_by_label("English").click()
    expect(pupil.verdict).to_have_text("Right! The code answers True.")

    site.files.python_allowed.set()
    page.goto(f"{site.url}es/course/equals/")
    page.wait_for_url(f"{site.url}en/course/equals/")
    page.wait_for_function(
        "key => JSON.parse(localStorage[key]).attempt !== null", arg=pupil.stored_key()
    )
    expect(pupil.verdict).to_have_text("Right! The code answers True.")
    pupil.go_on()
    assert pupil.attempt().answers == ()


def test_cards_and_fresh_puzzles_have_addresses_that_outlast_a_change_of_language(person, site):
    site.files.python_allowed.clear()
    page = person("short phone", at=site)
    page.goto("/cards/c1")
    expect(page).to_have_title("Low blue or green · Cobblekey")
    expect(page.locator("h1")).to_have_text("Low blue or green")
    page.goto("/cards/Z9")
    page.wait_for_url(f"{site.url}en/missing/")

    page.goto("/puzzles/order?unit=lists")
    page.wait_for_url(re.compile(r"/en/puzzles/order/\?seed=\d+&unit=lists$"))
    shared = page.url
    page.locator("#language-menu summary").click()
    page.locator("#language-menu [lang=es]").click()
    expect(page.locator(".eyebrow")).to_have_text("Unidad 6: Listas")
    assert page.url == shared.replace("/en/", "/es/")
    site.files.python_allowed.set()


def test_the_daily_puzzle_and_a_game_lead_on_without_a_server(person, site):
    page = person(at=site)
    page.goto("/puzzles/daily")
    page.wait_for_url(re.compile(r"/\?seed=\d{8}&level=2$"))
    daily = page.url
    page.goto("/puzzles")
    expect(page.locator("#daily")).to_have_attribute("href", daily.removeprefix(site.files.origin))

    page.goto("/puzzles/key/1?level=9")
    expect(page.locator("h1")).to_have_text("There is no page here.")

    page.goto("/new?game=codinca")
    expect(page.locator("#seat-1")).to_have_value("here")
    expect(page.locator("option[value=friend]")).to_have_count(0)
    page.locator("#seat-1").select_option("bot:easy")
    page.locator("#create").click()
    page.wait_for_url(re.compile(r"/en/t/\?code=\w{8}$"))
    expect(page.locator("h1")).to_have_text("Codinca")
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("button", name="Invite").click()
    page.get_by_role("link", name="Find out more").click()
    expect(page.locator("main")).to_contain_text("python3 run.py")
    assert_accessible(page)

    page.goto("/t/CDFH2345")
    expect(page.locator(".message-page")).to_contain_text("stays in the browser where it began")
