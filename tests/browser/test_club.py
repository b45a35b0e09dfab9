"""The Club tab, and the referee for real cards."""

from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.test_class_pages import press
from tests.browser.test_print_page import save_deck
from tests.classes.client import Class

PAIR = {"id": "K7", "kind": "for", "points": 3, "title": "Two", "code": "return len(cards) == 2"}


def open_club(page, group):
    page.goto(f"/teach/{group.code}#key={group.key}")
    page.locator(".invite__code").wait_for()
    page.get_by_role("link", name="Club", exact=True).click()


def test_a_paper_result_is_entered_projected_corrected_and_removed(server, person):
    group, teacher = Class(server, 1), person("laptop")
    group.join("<b>Ada</b>")
    open_club(teacher, group)
    press(teacher, "Add a result")
    for number, name, score in [(1, "Pupil 0", "7"), (2, "<b>Ada</b>", "12")]:
        teacher.get_by_label(f"Player {number}", exact=True).select_option(label=name)
        teacher.get_by_label(f"Points for player {number}").fill(score)
    assert_accessible(teacher)
    press(teacher, "Save the result")
    expect(teacher.locator("tbody th")).to_have_text(["1 <b>Ada</b>", "2 Pupil 0"])
    assert_accessible(teacher)
    with teacher.context.expect_page() as opened:
        teacher.get_by_role("link", name="Project").click()
    projector = opened.value

    press(teacher, "Correct")
    teacher.get_by_label("Points for player 1").fill("17")
    press(teacher, "Save the result")
    expect(projector.locator("tbody th")).to_have_text(["1 Pupil 0", "2 <b>Ada</b>"])

    press(teacher, "Start a new season")
    press(teacher, "Start a new season", teacher.locator("dialog"))
    expect(projector.locator("#season-heading")).to_have_text("Cobble the Code: season 2")
    teacher.get_by_label("Season", exact=True).select_option("0")
    press(teacher, "Remove")
    press(teacher, "Remove", teacher.locator("dialog"))
    expect(teacher.locator("#season-table")).to_contain_text("No results yet")


def test_thirty_pupils_fit_on_the_projector(server, person):
    group, page = Class(server, 30), person("laptop")
    pupils = [one["pupil"] for one in group.teach("/club")["pupils"]]
    for first in range(0, 30, 6):
        seats = [{"pupil": pupil, "score": 100 + pupil} for pupil in pupils[first : first + 6]]
        group.teach(f"/club/games/{first}", {"game": "cobble", "seats": seats})
    open_club(page, group)
    page.goto(f"/teach/{group.code}/club?project")
    expect(page.locator("tbody tr")).to_have_count(30)
    expect(page.locator("tbody tr").last).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")


def test_the_referee_judges_a_run_and_keeps_the_score_through_a_reload(person):
    page = person("short phone")
    save_deck(page, "ours", "cards", {"actions": [PAIR, PAIR | {"id": "K8", "title": "Other"}]})
    page.get_by_role("link", name="Referee real cards").click()
    press(page, "Choose a card")
    page.get_by_label("Deck", exact=True).select_option("ours")
    page.get_by_role("searchbox").fill("k7")
    expect(page.locator(".card-choices .pick")).to_have_count(1)
    assert_accessible(page)
    page.locator(".card-choices .pick").click()
    press(page, "Lay blue 4")
    expect(page.locator(".verdict")).to_have_count(0)
    press(page, "Judge it")
    expect(page.locator(".result.verdict--bad")).to_be_in_viewport()
    press(page, "Change the run")
    press(page, "Red cards")
    press(page, "Lay red 2")
    press(page, "Judge it")
    expect(page.locator(".result")).to_contain_text("Who gets 5 points?")

    page.reload()
    expect(page.locator(".inspector .verdict--good")).to_be_visible()
    assert_accessible(page)
    press(page, "Player 2", page.locator("#run"))
    page.locator(".scores__player").first.click()
    page.get_by_label("Name").fill("<b>Ada</b>")
    page.get_by_label("Points to add").fill("-2")
    press(page, "Save")
    page.reload()
    expect(page.locator(".scores__player")).to_have_text(["<b>Ada</b>-2", "Player 25"])
    press(page, "Undo", page.locator("#scores"))
    expect(page.locator(".scores__player b")).to_have_text(["0", "5"])


def test_a_linked_deck_is_offered_before_it_has_loaded(person):
    page = person("phone")
    save_deck(page, "ours", "cards", {"actions": [PAIR]})
    page.route("**/api/referee/cards", lambda never_answered: None, times=1)
    with page.expect_request("**/api/referee/cards"):
        page.goto("/referee?deck=ours")
    press(page, "Choose a card")
    expect(page.get_by_role("button", name="Card K7")).to_be_visible()


def test_a_teacher_referees_a_deck_that_their_class_keeps(server, person):
    group, page = Class(server), person("phone")
    group.teach("/decks", {"name": "Ours", "material": {"actions": [PAIR]}})
    open_club(page, group)
    page.get_by_role("link", name="Referee real cards").click()
    press(page, "Choose a card")
    page.get_by_label("Deck", exact=True).select_option(label="Year 7: Ours")
    page.get_by_role("button", name="Card K7").click()
    page.reload()
    expect(page.locator(".inspector")).to_contain_text(PAIR["code"])
