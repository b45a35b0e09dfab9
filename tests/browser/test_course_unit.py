"""A unit of the course, as a child meets it."""

import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from cobblekey.cards.families import family_cards
from cobblekey.core.errors import IllegalMove
from cobblekey.learning.course.attempt import Attempt
from cobblekey.learning.course.questions import QUESTIONS
from cobblekey.learning.course.units import units
from tests.browser.accessibility import assert_accessible
from tests.browser.course_pupil import KEY, Pupil, answered
from tests.browser.static_site import everywhere
from tests.browser.visibility import assert_in_sight

FIRST_PREDICTIONS = [True, False, False, True, False, True, True]


def title_of(card):
    return family_cards()[card].to_json()["title"]


def refused_kickoff(state):
    """A first play of the right shape that the code refuses."""
    hand = state.view(0).to_json()["hand"]
    for action in (card for card in hand if card[0].isupper()):
        for number in (card for card in hand if card[0].islower()):
            try:
                state.play(f"lay 0,0={action} 1,0={number}")
            except IllegalMove:
                return {"0,0": action, "1,0": number}
    raise AssertionError("every pair in the hand solves")


@everywhere
def test_a_newcomer_goes_from_the_home_page_through_the_first_unit(person):
    page = person("short phone")
    page.add_init_script("Math.random = () => 0")
    pupil = Pupil(page, "equals", "touch")
    page.goto("/")
    pupil.player.press(page.locator("main .button--main").first)
    page.wait_for_url("**/course/equals{,/}")

    for solves in FIRST_PREDICTIONS:
        assert_in_sight(page.locator(".run__card"))
        expect(page.locator(".step")).to_have_count(0)
        pupil.choose(solves)
        expect(pupil.verdict).to_have_text(f"Right! The code answers {solves}.")
        expect(page.locator(".step").last).to_contain_text(str(solves))
        pupil.go_on()
    expect(page.locator(".unit h2")).to_have_text(f"Question 1 of {QUESTIONS}")
    assert pupil.attempt().answers == ()

    for number in range(1, QUESTIONS + 1):
        expect(page.locator(".unit h2")).to_have_text(f"Question {number} of {QUESTIONS}")
        question = pupil.attempt().question
        expect(page.locator(".listing")).to_contain_text(question.card.code)
        pupil.choose(question.solves)
        expect(pupil.verdict).to_contain_text("Right!")
        pupil.go_on()

    expect(page.locator(".unit__rules li")).to_have_count(3)
    assert_accessible(page)
    pupil.go_on()
    first = pupil.best_move()
    places = dict(part.split("=") for part in str(first).split()[1:])
    title = title_of(places["0,0"][:-1])
    expect(pupil.coach).to_contain_text("1 of 3")
    pupil.player.put(places["0,0"], "0,0")
    expect(pupil.coach).to_contain_text("2 of 3")
    assert_in_sight(page.locator(".sheet .listing"))
    for cell in places.keys() - {"0,0"}:
        pupil.player.put(places[cell], cell)
    expect(pupil.coach).to_contain_text("3 of 3")
    expect(page.locator(".board")).not_to_contain_text(title)
    expect(page.locator(".board .verdict")).to_have_count(0)
    pupil.player.press(pupil.player.button("play"))
    expect(pupil.coach).to_contain_text(f"You solved “{title}”!")
    expect(page.locator(".board")).to_contain_text(title)
    assert_accessible(page)

    assert pupil.finish_match().startswith("You won!")
    for _ in range(2):
        expect(page.locator(".unit h2")).to_have_text("You passed unit 1!")
        expect(page.locator("[data-earned]")).to_have_count(3)
        expect(page.locator(".unit-result__cards")).to_contain_text(title)
        page.reload()
    assert pupil.progress()["stars"] == {"equals": 3}
    assert_in_sight(pupil.main_button)
    assert_accessible(page)
    pupil.reach_check_up()
    pupil.take_check_up()
    expect(page.locator(".unit")).to_contain_text("just as Python does")
    pupil.player.press(pupil.main_button)
    for _ in range(2):
        expect(page.locator(".unit h2")).to_have_text("Unit 1 is done!")
        page.reload()
    pupil.player.press(pupil.main_button)
    page.wait_for_url("**/course/comparisons{,/}")


def test_a_league_turn_by_keyboard_in_spanish(person):
    page = person("laptop", locale="es-ES")
    pupil = Pupil(page, "if-else", "keyboard")
    pupil.plant(answered("if-else"))
    expect(page.locator(".unit__rules")).to_contain_text("League")
    pupil.go_on()
    expect(pupil.coach).to_contain_text("1 de 3")
    assert_accessible(page)
    pupil.make(pupil.best_move())
    expect(pupil.coach).to_contain_text("¡Resolviste")
    page.evaluate("""() => {
      const board = document.querySelector(".board");
      window.drawn = 0;
      const observer = new MutationObserver(() => window.drawn++);
      observer.observe(board, { attributeFilter: ["data-logged"] });
    }""")
    before = len(pupil.attempt().match.state.record()["moves"])
    pupil.make(pupil.best_move())
    following = pupil.best_move()
    assert (
        page.evaluate("window.drawn") == len(pupil.attempt().match.state.record()["moves"]) - before
    )
    page.reload()
    assert pupil.best_move() == following
    pupil.player.press(page.get_by_role("button", name="Cómo se juega"))
    expect(page.get_by_role("dialog").locator("li")).to_have_count(2)


def test_a_failed_unit_is_recorded_and_can_be_tried_again(person):
    attempt = Attempt.start(units()["if-else"], 1)
    for _ in range(QUESTIONS):
        attempt = attempt.answer(not attempt.question.solves)
    while True:
        move = max(attempt.match.state.legal_moves(), key=lambda move: move.points)
        match, _ = attempt.match.play(str(move))[0].bot_moves(attempt.seed)
        if match.state.is_over:
            break
        attempt = replace(attempt, match=match)
    page = person(theme="dark")
    pupil = Pupil(page, "if-else")
    pupil.plant(attempt, playing=True)
    pupil.finish_match()
    expect(page.locator(".unit h2")).to_contain_text("Not a pass yet")
    expect(page.locator(".unit-result")).to_contain_text(f"Questions: 0 of {QUESTIONS}")
    assert pupil.progress()["stars"] == {"if-else": 0}
    assert attempt.answers[0].cards[0] in pupil.progress()["missed"]
    assert_accessible(page)
    page.get_by_role("button", name="Try again").click()
    page.get_by_role("button", name="Skip to the questions").click()
    expect(page.locator(".unit h2")).to_have_text(f"Question 1 of {QUESTIONS}")


def test_a_refusal_is_explained_and_stays_a_miss_after_a_reload(person):
    page = person("laptop")
    pupil = Pupil(page, "equals")
    attempt = answered("equals")
    pupil.plant(attempt, playing=True)
    pupil.player.build(refused_kickoff(attempt.match.state), {})
    expect(pupil.coach).to_contain_text("3 of 3")
    expect(page.locator(".board .verdict")).to_have_count(0)
    pupil.player.press(pupil.player.button("play"))
    expect(page.locator(".notice")).to_contain_text(re.compile("does not solve “Card E"))
    expect(page.locator(".board .verdict")).to_contain_text("Not solved")
    page.reload()
    pupil.make(pupil.best_move())
    expect(pupil.coach).to_contain_text("Solved!")
    assert [mark.right for mark in pupil.attempt().match.marks.values()] == [False]
    assert pupil.progress()["solved"] == []


def test_a_hint_says_first_that_it_is_a_miss(person):
    page = person("short phone")
    pupil = Pupil(page, "equals", "touch")
    pupil.plant(answered("equals"), playing=True)
    for answer, marks in [("Keep looking", 0), ("Take the hint", 1)]:
        pupil.player.press(page.get_by_role("button", name="Hint", exact=True))
        expect(page.get_by_role("dialog")).to_contain_text("counts as a miss")
        pupil.player.press(page.get_by_role("button", name=answer))
        expect(pupil.coach).to_contain_text("Hint 1 of 3" if marks else "purple")
        assert len(pupil.attempt().match.marks) == marks
    for more in ("Tell me more", "Show me"):
        pupil.player.press(page.get_by_role("button", name=more))
    pupil.player.press(pupil.player.button("play"))
    expect(pupil.coach).to_contain_text("Solved!")
    assert pupil.attempt().solved == []


def test_neither_a_reload_nor_another_tab_gives_a_second_first_try(person):
    page = person()
    pupil, other = Pupil(page, "lists"), Pupil(page.context.new_page(), "lists")
    attempt = Attempt.start(units()["lists"], 1)
    pupil.plant(attempt)
    other.page.goto("/course/lists")
    other.choice(True).wait_for()
    assert_accessible(page)
    pupil.choose(not attempt.question.solves)
    page.reload()
    expect(pupil.verdict).to_contain_text("Not this time")
    assert_accessible(page)
    other.choose(attempt.question.solves)
    expect(other.verdict).to_contain_text("Not this time")
    assert [mark.right for mark in pupil.attempt().answers] == [False]


@pytest.mark.parametrize(("device", "using"), [("short phone", "touch"), ("laptop", "mouse")])
def test_a_double_tap_neither_skips_a_verdict_nor_answers_the_next_question(person, device, using):
    page = person(device)
    pupil = Pupil(page, "equals", using)
    pupil.plant(Attempt.start(units()["equals"], 1))
    pupil.player.double_press(pupil.choice(False), pupil.verdict.wait_for)
    expect(page.locator(".unit h2")).to_contain_text("Question 1 ")
    # On a phone the middle of Next is the gap between the answers.
    page.evaluate("document.querySelector('.unit__foot .button').style.marginLeft = '20px'")
    pupil.player.double_press(pupil.main_button, pupil.choice(False).wait_for)
    expect(page.locator(".unit h2")).to_contain_text("Question 2 ")
    expect(page.locator(".unit__choice:not([data-chosen])")).to_have_count(2)
    assert len(pupil.attempt().answers) == 1


def test_pressing_again_while_the_match_is_slow_to_open_opens_it_once(person):
    page, held = person("short phone"), []
    pupil = Pupil(page, "comparisons", "touch")
    pupil.plant(answered("comparisons"))
    expect(pupil.main_button).to_have_text("Start the match")
    page.route("**/api/practice/**", lambda route: held.append(route))
    pupil.player.press(pupil.main_button)
    expect(pupil.main_button).to_be_disabled()
    for route in held:
        route.continue_()
    page.unroute("**/api/practice/**")
    expect(page.locator(".unit-rules")).to_have_count(1)


def test_a_repeated_enter_answers_nothing_and_a_step_survives_a_reload(person):
    page = person()
    pupil = Pupil(page, "equals", "keyboard")
    page.goto("/course/equals")
    pupil.choose(False)
    page.reload()
    expect(pupil.verdict).to_have_text("Not this time. The code answers True.")
    pupil.player.press(page.get_by_role("button", name="Work it out"))
    assert_in_sight(page.locator(".working"))
    pupil.go_on()
    page.keyboard.press("Enter")
    expect(page.locator(".unit__prompt")).to_be_focused()
    expect(page.locator(".unit__choice:not([data-chosen])")).to_have_count(2)


def test_a_question_says_when_it_is_an_earlier_miss(person):
    page = person()
    pupil = Pupil(page, "comparisons")
    attempt = Attempt.start(units()["comparisons"], 1, ["E1"])
    while attempt.question.card.id != "E1":
        attempt = attempt.answer(True)
    pupil.plant(attempt)
    expect(page.locator(".unit__notice")).to_contain_text("You missed this code before")


@pytest.mark.parametrize("stored", ['{"attempt": {"unit": "equals"}, "playing": true}', "7"])
def test_work_that_no_longer_loads_starts_afresh(person, stored):
    page = person()
    page.add_init_script(f"localStorage['{KEY.format('equals')}'] ??= '{stored}'")
    page.goto("/course/equals")
    expect(page.locator(".unit__notice")).to_contain_text("could not be opened")
    expect(page.locator(".unit h2")).to_have_text("Part 1 of 3")
    assert Pupil(page, "equals").attempt().answers == ()
