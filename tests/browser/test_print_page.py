import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.printing.reading import pages

CARD = {"id": "K1", "kind": "for", "points": 1, "code": "return len(cards) == 5"}


def save_deck(page, name, kind, material):
    page.goto("/print")
    script = "async (deck) => (await import('/static/js/lib/decks.js')).saveDeck(deck)"
    page.evaluate(script, {"id": name, "name": name, "kind": kind, "material": material})


def downloaded(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the PDF").click()
    return download.value.suggested_filename, pages(download.value.path().read_bytes())


@pytest.mark.parametrize(("device", "theme"), [("desktop", "light"), ("phone", "dark")])
def test_the_rules_lead_to_worksheets_for_their_game(person, device, theme):
    page = person(device, theme=theme, locale="en-US")
    page.goto("/rules/league")
    page.get_by_role("link", name="Print this game").click()
    expect(page.get_by_role("button", name="Download the PDF")).to_be_enabled()
    assert_accessible(page)
    page.get_by_label("Pages", exact=True).select_option("worksheets")
    page.get_by_label("Topic").select_option("sets")
    expect(page.get_by_label("Sides")).to_be_hidden()
    assert_accessible(page)
    name, printed = downloaded(page)
    assert (name, round(printed[0].width)) == ("league-worksheets.pdf", 216)
    assert printed[-1].text.count("topic=sets") == 8


def test_a_link_opens_on_a_units_writing_exercises(person):
    page = person("phone")
    page.goto("/print?writing=lists")
    expect(page.get_by_label("Unit")).to_have_value("lists")
    page.get_by_label("Number of exercises").select_option("3")
    assert_accessible(page)
    name, printed = downloaded(page)
    assert name == "lists-writing.pdf"
    assert printed[-1].text.count("?unit=lists") == 3


def test_a_link_picks_a_deck_saved_in_the_browser(person):
    page = person(locale="en-GB")
    save_deck(page, "mine", "cards", {"actions": [CARD | {"title": "Any five"}]})
    page.goto("/print?game=codinca&deck=mine")
    expect(page.locator("#deck")).to_have_value("mine")
    page.get_by_label("Action Cards").select_option("code")
    name, printed = downloaded(page)
    assert (name, round(printed[0].width)) == ("cobble.pdf", 210)
    assert CARD["code"] in printed[-2].text
    assert "Any five" not in printed[-2].text
    page.get_by_role("radio", name="Codinca").check()
    expect(page.locator("#deck option")).to_have_text(["The standard cards"])


def test_a_half_written_deck_is_refused_in_words(person):
    page = person(tolerate="422")
    save_deck(page, "draft", "cards", {"actions": [CARD | {"code": "return ("}]})
    page.goto("/print?deck=draft")
    page.get_by_role("button", name="Download the PDF").click()
    expect(page.get_by_role("alert")).to_contain_text("K1")
