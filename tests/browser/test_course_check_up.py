"""A child alone, from a misreading's finding to its clearing."""

import json

from playwright.sync_api import expect

import cobblekey
from benchmarks.check_up_readers import solves
from cobblekey.learning.check_up import CheckUp, explaining, practice, runs_of
from cobblekey.learning.course.attempt import Attempt
from cobblekey.learning.course.units import units
from tests.browser.accessibility import assert_accessible
from tests.browser.course_pupil import KEY, READ, Pupil, played
from tests.browser.visibility import assert_in_sight

STRICT = "strict-includes-equal"
QUARTER_HOUR_MS = 15 * 60 * 1000


def unit_practice(pupil):
    stage = pupil.page.evaluate(READ, KEY.format(pupil.unit.id))["stages"]["check_up"]
    seen = runs_of(question for question, _ in CheckUp.from_json(stage["checkUp"]).asked)
    return practice(STRICT, stage["practice"]["seed"], unit=pupil.unit, seen=seen)


def map_practice(pupil):
    work = pupil.page.evaluate(READ, f"cobblekey.course.practice.{STRICT}")
    return practice(STRICT, work["seed"], unit=pupil.unit)


def practise(pupil, read_questions, *misreadings):
    """From the button that starts a practice to its outcome."""
    pupil.player.press(pupil.main_button)
    pupil.page.locator(".check-ask").wait_for()
    for question in read_questions(pupil):
        pupil.judge_runs(question, *misreadings)
        expect(pupil.page.locator(".reading--misread").first).to_have_count(len(misreadings))
        pupil.go_on()


def test_a_misreading_is_found_refuted_practised_and_cleared_on_another_device(person):
    page = person("short phone")
    pupil = Pupil(page, "comparisons", "touch")
    heading = page.locator(".unit h2")
    pupil.plant(played("comparisons"))
    pupil.reach_check_up()
    pupil.player.press(pupil.main_button)
    page.locator(".check-ask").wait_for()
    pupil.judge_runs(pupil.check_up_question(), STRICT)
    pupil.player.press(page.locator(".check-choice").first)
    page.reload()
    expect(heading).to_contain_text("Question 2 of")
    expect(page.locator(".check-choice :checked")).to_have_count(1)
    assert_accessible(page)
    pupil.take_check_up(STRICT)
    expect(page.locator("[data-misreading]")).to_have_attribute("data-misreading", STRICT)

    pupil.player.press(pupil.main_button)
    for _ in range(2):
        expect(page.locator(".refutation__sentence")).to_contain_text("You may have read")
        expect(page.locator(".reading--misread li").first).to_contain_text("True")
        expect(page.locator(".reading--python li").first).to_contain_text("False")
        page.reload()
    assert_in_sight(page.locator(".reading--python li").first)
    assert_accessible(page)
    pupil.player.press(page.get_by_role("button", name="Skip the rest"))

    expect(pupil.main_button).to_have_text("Start")
    practise(pupil, unit_practice, STRICT)
    expect(heading).to_have_text("Not quite yet")
    practise(pupil, unit_practice)
    page.reload()
    expect(heading).to_have_text("That’s it!")
    pupil.player.press(pupil.main_button)
    expect(heading).to_have_text("Unit 2 is done!")
    page.goto("/learn")
    expect(page.locator(".misreadings li")).to_contain_text("It comes back")
    expect(page.locator(".misreadings a")).to_have_count(0)
    with page.expect_download() as download:
        page.locator("#save-progress").click()
    progress = json.loads(download.value.path().read_text())
    progress["misreadings"][STRICT]["at"] -= QUARTER_HOUR_MS

    other = person("laptop")
    pupil = Pupil(other, "comparisons")
    other.goto("/learn")
    file = {"name": "a.json", "mimeType": "text/plain", "buffer": json.dumps(progress).encode()}
    other.locator("#progress-file:enabled").set_input_files(file)
    other.get_by_role("link", name="Clear it").click()
    practise(pupil, map_practice)
    expect(other.locator(".unit h2")).to_have_text("You have put it right!")
    pupil.main_button.click()
    expect(other.locator(".map-misreadings li")).to_contain_text("Cleared")
    assert_accessible(other)


def test_a_wrong_answer_to_a_puzzle_is_refuted_and_counts_once(person):
    def misjudged(seed):
        puzzle = cobblekey.puzzle("solves", seed, topic="comparisons")
        card, [run] = puzzle.position["actions"][puzzle.card], puzzle.runs
        is_taken = solves(card["code"], card["kind"], tuple(run["cards"]), (STRICT,))
        return is_taken and puzzle.is_right("no")

    page = person("short phone")
    page.goto(f"/puzzles/solves/{next(filter(misjudged, range(200)))}?topic=comparisons")
    page.locator("[data-key='solves.yes']").click()
    page.get_by_role("button", name="Why?").click()
    expect(page.get_by_role("dialog").locator(".reading")).to_have_count(2)
    assert_accessible(page)
    page.reload()
    page.locator("[data-key='solves.no']").click()
    page.locator(".result").wait_for()
    [judgement] = page.evaluate(READ, "cobblekey.course.evidence")
    assert judgement["solves"]


def test_a_wrong_answer_to_a_question_is_refuted_and_can_still_be_traced(person):
    attempt = Attempt.start(units()["comparisons"], 1)
    while not explaining(attempt.answer(not attempt.question.solves).answered[-1]):
        attempt = attempt.answer(attempt.question.solves)
    page = person("short phone")
    pupil = Pupil(page, "comparisons", "touch")
    pupil.plant(attempt)
    pupil.choose(not attempt.question.solves)
    expect(page.locator(".reading")).to_have_count(2)
    pupil.player.press(page.get_by_role("button", name="Line by line"))
    expect(page.locator(".step").last).to_contain_text(str(attempt.question.solves))


def test_a_practised_misreading_returns_in_the_next_unit(person):
    page = person("laptop")
    page.goto("/learn")
    record = {"state": "practised", "unit": "variables", "at": 0}
    stored = json.dumps({"misreadings": {STRICT: record}})
    page.evaluate("stored => { localStorage['cobblekey.course'] = stored }", stored)
    pupil = Pupil(page, "variables")
    pupil.plant(played("variables"))
    pupil.reach_check_up()
    pupil.take_check_up()
    pupil.player.press(pupil.main_button)
    expect(page.locator(".unit")).to_contain_text("You have practised this before")
    practise(pupil, unit_practice)
    assert pupil.progress()["misreadings"][STRICT]["state"] == "cleared"
