"""Cards that children invent, and the decks that a class keeps, at the pages."""

import re

from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.classes.client import Class

DECK_FILE = {
    "name": "Loops.csv",
    "mimeType": "text/csv",
    "buffer": b"id,kind,points,copies,code\nA1,condition,1,26,return card.value > 1\n"
    b"A2,condition,1,26,return card.value < 6\n",
}


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def join(page, lesson, name):
    page.goto(f"/c/{lesson.code}")
    page.get_by_label("Your nickname").fill(name)
    press(page, "Join the class")
    expect(page.locator("h1")).to_contain_text(name)


def teach(page, lesson, tab=""):
    page.goto(f"/teach/{lesson.code}#key={lesson.key}")
    page.locator("#dashboard").wait_for()
    if tab:
        page.get_by_role("link", name=tab, exact=True).click()


def write(page, title, code):
    page.get_by_label("Title").fill(title)
    page.locator("textarea").fill(code)


def test_a_card_goes_from_the_code_box_to_another_pupils_hand(server, person):
    lesson = Class(server)
    teacher, ada, kofi = person("laptop"), person("short phone"), person()
    join(ada, lesson, "Ada")
    join(kofi, lesson, "Kofi")
    ada.get_by_role("link", name="Invent a card").click()
    write(ada, "<b>Big</b>", "return card.value >")
    expect(ada.locator(".code-editor .problem")).to_contain_text("ine 1")
    ada.locator("textarea").fill("return card.value > 9")
    ada.reload()
    expect(ada.get_by_label("Title")).to_have_value("<b>Big</b>")
    expect(ada.locator("textarea")).to_have_value("return card.value > 9")
    press(ada, "Hand in")
    expect(ada.locator("#cards")).to_contain_text("Waiting for your teacher")

    teach(teacher, lesson)
    teacher.get_by_role("link", name="1 card is waiting for you").click()
    review = teacher.locator("#review")
    expect(review).to_contain_text("<b>Big</b>by Ada")
    expect(review).to_contain_text("Nothing solves this card")
    teacher.get_by_label("tell the pupil why").fill("No card is that big")
    press(teacher, "Send back")
    expect(ada.locator("#cards")).to_contain_text("Your teacher says: No card is that big")

    ada.locator("textarea").fill("return card.value > 4")
    ada.locator(".preview__runs--solving button").first.click()
    expect(ada.locator(".preview .verdict--good")).to_be_visible()
    assert_accessible(ada)
    press(ada, "Hand in again")
    expect(review).to_contain_text("return card.value > 4")
    expect(review).to_contain_text("These solve it")
    assert_accessible(teacher)
    assert "Big" not in kofi.content()
    ada.get_by_label("Title").fill("Bigger")
    press(ada, "Hand in again")
    expect(teacher.locator("#waiting")).to_contain_text("Bigger")
    press(teacher, "Approve")
    expect(teacher.locator("#review-problem")).to_contain_text("has changed this card")
    expect(review).to_contain_text("Bigger")
    press(teacher, "Approve")
    expect(ada.locator("#cards")).to_contain_text("In the class deck")
    with teacher.expect_download() as download:
        press(teacher, "Print the cards")
    assert download.value.suggested_filename == "class-deck.pdf"

    teacher.get_by_role("link", name="Lesson", exact=True).click()
    teacher.locator('[name="game"]').select_option("cobble")
    teacher.locator('[name="deck"]').select_option(label="The class deck (1 pupil’s card)")
    press(teacher, "Seat everyone")
    kofi.locator(".hand__card", has_text="Ada").first.click()
    expect(kofi.locator(".inspector")).to_contain_text("return card.value > 4")
    expect(kofi.locator(".inspector")).to_contain_text("Written by Ada.")
    expect(ada).to_have_url(kofi.url)


def test_the_next_pupil_at_a_computer_sees_nothing_of_the_last_ones_draft(server, person):
    lesson, first = Class(server), person()
    join(first, lesson, "Ada")
    first.goto("/invent")
    expect(first).to_have_url(re.compile(f"/c/{lesson.code}/invent$"))
    write(first, "Secret", "return card.value == 7")
    second = first.context.new_page()
    first.close()
    second.goto(f"/c/{lesson.code}/invent")
    second.get_by_role("button", name=re.compile("someone else")).click()
    join(second, lesson, "Kofi")
    second.get_by_role("link", name="Invent a card").click()
    expect(second.locator("textarea")).to_have_value("return card.value > 3")
    expect(second.get_by_label("Title")).to_have_value("")


def test_a_child_alone_shuffles_their_own_cards_into_a_game(server, person):
    page = person()
    page.goto("/learn")
    page.get_by_role("link", name="Invent a card").click()
    press(page, "Keep this card")
    expect(page.locator("#title-fault")).to_have_text("Give your card a title.")
    write(page, "Seven", "return card.value == 7")
    page.get_by_role("button", name="Keep this card").dblclick()
    expect(page.locator("#done")).to_have_text("Kept in this browser.")
    press(page, "Start a new card")
    page.get_by_label("Kind").select_option("for")
    write(page, "Pair", "return len(cards) == 2")
    press(page, "Change Seven")
    press(page, "Keep writing")
    press(page, "Keep this card")
    expect(page.locator("#cards b")).to_have_text(["Seven", "Pair"])

    def titles_dealt():
        page.wait_for_url("**/t/*")
        cards = server.http.get(f"/api/tables/{page.url.rsplit('/')[-1]}/cards").json()["actions"]
        return [card["title"] for card in cards.values()]

    press(page, "Play with my cards")
    assert {"Seven", "Pair"} < set(titles_dealt())
    page.locator(".hand__card").first.wait_for()
    page.goto("/invent")
    page.locator("#play").get_by_role("link", name="New table").click()
    expect(page.get_by_label("Shuffle in my cards")).to_be_checked()
    page.locator("#create").click()
    titles = titles_dealt()
    assert (titles.count("Seven"), titles.count("Pair"), len(titles)) == (6, 6, 54 + 12)


def test_a_deck_that_a_class_has_used_is_there_for_a_wiped_browser(server, person):
    lesson, page, wiped = Class(server, 1), person(), person()
    page.goto("/decks")
    for names in (["Loops"], ["Loops (2)", "Loops"]):
        page.locator("#import").set_input_files(DECK_FILE)
        expect(page.locator("#saved h2")).to_have_text(names)
    teach(page, lesson)
    page.locator('[name="deck"]').select_option(label="Loops (2) (in this browser)")
    with page.expect_response(
        lambda sent: sent.request.method == "POST" and sent.url.endswith("/decks")
    ):
        press(page, "Seat everyone")

    teach(wiped, lesson, "Cards")
    expect(wiped.locator("#decks b")).to_have_text(["Loops (2)"])
    wiped.locator("#deck-file").set_input_files(
        DECK_FILE | {"buffer": DECK_FILE["buffer"].replace(b"> 1", b"> 2")}
    )
    expect(wiped.locator("#decks b")).to_have_text(["Loops (2)", "Loops"])
    wiped.get_by_role("link", name="Lesson", exact=True).click()
    wiped.locator('[name="deck"]').select_option(label="Loops")
    press(wiped, "Seat everyone")
    with wiped.expect_response("**/round"):
        press(wiped.locator("dialog"), "Seat everyone")
    [table] = lesson.tables()
    codes = {card["code"] for card in table.ask("/cards", lesson.key).json()["actions"].values()}
    assert codes == {"return card.value > 2", "return card.value < 6"}
