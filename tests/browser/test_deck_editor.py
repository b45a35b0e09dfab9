import re

import pytest
from playwright.sync_api import expect

from cobblekey.decks.reader import MAX_FILE, read_file
from tests.browser.accessibility import assert_accessible
from tests.decks.samples import CLEAN, HEADER, ROWS, csv_text, workbook


def press(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).click()


def checked(page):
    page.locator("#editor[data-checked]").wait_for()


def begin(page, button):
    page.goto("/decks", wait_until="networkidle")
    press(page, button)
    checked(page)


def play(page, game):
    """Starts a table with the deck that is open, and returns its code."""
    checked(page)
    press(page, game, "link")
    page.locator("#create").click()
    page.wait_for_url(re.compile(r"/t/\w{8}$"))
    return page.url[-8:]


def upload(page, name, content):
    page.locator("#import").set_input_files({"name": name, "mimeType": "", "buffer": content})


def test_a_card_is_written_measured_and_played_and_later_edits_leave_the_game_alone(person, server):
    page = person()
    begin(page, "New deck")
    editor, code = page.url, page.get_by_label("Code", exact=True)
    code.fill("if card.color == “red”:")
    code.press("Enter")
    code.press_sequentially("return Tru")
    expect(page.locator(".code-box__lines [data-fault]")).to_have_text("2")
    expect(page.locator("#card-code-fault")).to_contain_text("Line 2")
    code.press("e")
    expect(page.locator(".analysis__chance")).to_have_text("65.5%")
    expect(page.locator(".analysis__runs li")).to_have_count(8)
    press(page, "Make it 2 points")
    expect(code).to_have_value('if card.colour == "red":\n    return True')
    expect(page.locator("#diagnostics")).to_contain_text("too small for 2 or more")
    page.get_by_label("Copies", exact=True).fill("20")
    table = play(page, "Cobble the Code")
    page.goto(editor)
    page.get_by_label("Points", exact=True).fill("9")
    checked(page)
    cards = server.http.get(f"/api/tables/{table}/cards").json()["actions"]
    assert [card["points"] for card in cards.values()] == [2] * 20
    page.reload()
    expect(page.get_by_label("Points", exact=True)).to_have_value("9")


def test_a_file_is_imported_changed_and_exported(person):
    page = person()
    page.goto("/decks", wait_until="networkidle")
    upload(page, "bad.csv", csv_text([HEADER, [*ROWS[0], "stray"]]).encode())
    expect(page.locator("#imported")).to_contain_text(re.compile("not imported.*Row 2"))
    upload(page, "Year 7.xlsx", workbook())
    press(page, "Delete")
    expect(page.locator("#saved li")).to_have_count(0)
    press(page, "Undo")
    expect(page.get_by_role("link", name="Print")).to_have_attribute("href", re.compile("deck="))
    press(page, "Edit", "link")
    press(page, "Delete this card")
    press(page, "Undo delete")
    page.get_by_text("Copies, card by card").click()
    page.get_by_role("textbox", name="red 7").fill("0")
    with page.expect_download() as download:
        press(page, "CSV")
    numbers = CLEAN["numbers"] | {"counts": {"r7": 0}}
    assert read_file(download.value.path()).valid_material() == CLEAN | {
        "name": "Year 7",
        "numbers": numbers,
    }


def test_the_browser_takes_a_file_as_large_as_the_command_line_does(person):
    page = person()
    page.goto("/decks", wait_until="networkidle")
    largest = (csv_text() + f"{' ' * 999}\n" * 2000).encode()[:MAX_FILE]
    upload(page, "over.csv", largest + b" ")
    expect(page.locator("#problem")).to_contain_text("2 MB at most")
    upload(page, "largest.csv", largest)
    expect(page.locator("#imported")).to_contain_text("“largest” was imported", timeout=20_000)


FILL_STORAGE = """() => {
  for (let size = 1 << 22, key = 0; size > 50; ) {
    try { localStorage.setItem(`filler${key++}`, "x".repeat(size)); } catch { size >>= 1; }
  }
}"""


def test_a_deck_that_does_not_fit_is_marked_and_costs_no_other_deck(person):
    page = person()
    page.goto("/decks", wait_until="networkidle")
    for name in ("Older", "Spare"):
        upload(page, f"{name}.csv", csv_text().encode())
        expect(page.locator("#saved")).to_contain_text(name)
    page.evaluate(FILL_STORAGE)
    upload(page, "New.csv", csv_text().encode())
    expect(page.locator("#problem")).to_contain_text("storage is full")
    page.goto("/decks", wait_until="networkidle")
    expect(page.locator("#saved li")).to_contain_text(
        [re.compile("New.*is full"), "Spare", "Older"]
    )
    page.locator("#saved li", has_text="Spare").get_by_role("button", name="Delete").click()
    expect(page.locator("#saved")).not_to_contain_text("is full")
    page.evaluate("sessionStorage.clear()")
    page.reload()
    expect(page.locator("#saved h2")).to_have_text(["New", "Older"])


def test_codinca_is_changed_and_played(person, server):
    page = person()
    begin(page, "Copy the Codinca set")
    press(page, "B4: Fire, stone")
    expect(page.locator("#diagnostics")).to_contain_text("four Earth tiles")
    press(page, "Fire, gold")
    press(page, "A4: Earth, gold")
    press(page, "Add a Trap")
    press(page, "A1: blank")
    lines = page.get_by_role("group", name="Line")
    lines.get_by_role("button", name="Add a key").click()
    expect(lines).to_contain_text("are the same key")
    lines.get_by_role("button", name="Tile 4: gold").last.click()
    with page.expect_request("**/api/tables") as made:
        play(page, "Codinca")
    data = made.value.post_data_json["options"]["data"]
    assert (data["layout"][0], data["keys"]["line"][-1]) == ("FEAA", "GGGS")
    assert data["traps"]["T21"] == ["....", "....", "....", "G..."]


@pytest.mark.parametrize(("device", "theme"), [("phone", "dark"), ("desktop", "light")])
def test_the_editor_is_accessible(person, device, theme):
    page = person(device, theme=theme)
    begin(page, "Copy the Codinca set")
    assert_accessible(page)
    begin(page, "Copy the standard deck")
    page.get_by_text("Copies, card by card").click()
    assert_accessible(page)
    page.get_by_label("Code", exact=True).fill("import os")
    checked(page)
    assert_accessible(page)
    press(page, "All decks", "link")
    page.locator("#saved li").first.wait_for()
    assert_accessible(page)
