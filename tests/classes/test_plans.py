"""A class's lesson plans: stepping through one, changing it, and keeping it."""

import pytest

from cobblekey.art import code_lines
from cobblekey.learning.course.units import units
from cobblekey.learning.lesson_plans import ready_plan
from tests.classes.client import Class
from tests.classes.test_lesson_clock import a_week_passes
from tests.server.harness import at_once, refusal


def next_step(lesson):
    """The request that Next would send now."""
    place = lesson.teach("/dashboard")["plan"]
    return {"step": place["next"] or "end", "version": place["version"]}


def press_next(lesson):
    return lesson.teach("/step", next_step(lesson))


def cards_of(*names):
    return [card for name in names for card in units()[name].cards]


def only(**minutes):
    return {"minutes": dict.fromkeys(ready_plan(1)["minutes"], 0) | minutes}


def test_next_does_each_step_on_the_weeks_cards_and_then_offers_the_next_week(server):
    lesson, cards = Class(server, 4), cards_of("variables", "if-else")
    lesson.teach("/plans/2/choose", {})
    board = press_next(lesson)
    assert (board["plan"]["step"], board["lessons"]) == ("starter", 1)
    shown = lesson.teach("/starter")["predictions"]
    assert {one["unit"] for one in shown} == {"variables", "if-else"}

    board = press_next(lesson)
    assert (board["round"]["game"], round(board["round"]["seconds_left"] / 60)) == ("league", 15)
    [table] = lesson.tables()
    dealt = table.ask("/cards", lesson.key).json()["actions"].values()
    assert {card["code"] for card in dealt} == {card.code for card in cards}

    board = press_next(lesson)
    assert (board["task"], board["round"]["paused"]) == ({"kind": "writing", "count": 4}, True)

    assert press_next(lesson)["task"]["kind"] == "check-up"
    listings = {tuple(code_lines(card.code)) for card in cards}
    for item in range(3):
        task = lesson.me("Pupil 0")["task"]
        assert tuple(task["next"]["lines"]) in listings
        body = {"task": task["number"], "item": item}
        answer = " ".join(["yes"] * len(task["next"]["runs"]))
        assert lesson.ask(
            "/answers", lesson.tokens["Pupil 0"], body | {"answer": answer}
        ).is_success

    assert refusal(lesson.ask("/step", lesson.key, next_step(lesson))) == (409, "task_under_way")
    board = lesson.teach("/step", next_step(lesson) | {"interrupt": True})
    assert (board["lesson_began"], board["task"], board["lessons"]) == (None, None, 1)
    assert (board["plan"]["week"], board["plan"]["next"]) == (3, "starter")
    assert board["plan"]["choices"]["unit"] == ["if-else"]
    assert [one["week"] for one in lesson.teach("/plans")["plans"] if one["taught"]] == [2]


def test_a_step_is_taken_once_however_many_ask(server):
    lesson = Class(server, 2)
    press_next(lesson)
    request = next_step(lesson)
    boards = at_once(lambda body: lesson.teach("/step", body), [request] * 4)
    assert {(board["plan"]["step"], board["round"]["number"]) for board in boards} == {("game", 1)}
    press_next(lesson)
    board = lesson.teach("/step", request)
    assert (board["plan"]["step"], board["round"]["number"]) == ("writing", 1)


def test_a_step_that_fails_is_offered_again(server):
    lesson = Class(server)
    press_next(lesson)
    request = next_step(lesson)
    assert refusal(lesson.ask("/step", lesson.key, request)) == (409, "class_empty")
    lesson.join("Ada")
    assert lesson.teach("/step", request)["round"]["running"]


def test_a_plan_its_place_and_the_form_outlast_a_week_and_a_restart(own_server):
    lesson = Class(own_server, 2)
    plan = ready_plan(1) | only(starter=5, writing=20) | {"title": "Ours", "exercises": 2}
    lesson.teach("/plans/1", plan)
    press_next(lesson)
    choices = {"deck": ["concepts"], "concept": ["match"]}
    lesson.teach("/choices", {"choices": choices})
    a_week_passes(own_server)

    board = lesson.teach("/dashboard")
    assert (board["lesson_began"], board["plan"]["choices"]) == (None, choices)
    assert lesson.teach("/plans")["plans"][0]["plan"] == plan
    board = press_next(lesson)
    assert (board["task"], board["lessons"]) == ({"kind": "writing", "count": 2}, 2)
    # The teacher shuts the laptop after the last step, without ending the lesson.
    a_week_passes(own_server)
    assert lesson.teach("/dashboard")["plan"]["week"] == 2


def test_a_change_in_mid_lesson_decides_what_comes_next(server):
    lesson = Class(server, 2)
    press_next(lesson)
    stale = next_step(lesson)
    lesson.teach("/plans/1", ready_plan(1) | only(starter=5, check_up=5) | {"units": ["equals"]})
    assert lesson.teach("/step", stale)["round"] is None
    left_out = next_step(lesson) | {"step": "game"}
    assert refusal(lesson.ask("/step", lesson.key, left_out)) == (409, "plan_step_left_out")
    assert press_next(lesson)["task"]["kind"] == "check-up"


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"units": []}, "plan_units"),
        ({"units": ["equals", "lists", "match", "dicts"]}, "plan_units"),
        ({"units": ["algebra"]}, "not_choice"),
        ({"game": "codinca"}, "not_choice"),
        ({"game": "league", "players": 2}, "player_count"),
        (only(), "plan_empty"),
    ],
)
def test_a_plan_that_could_not_be_taught_is_refused(server, change, code):
    lesson = Class(server)
    assert refusal(lesson.ask("/plans/1", lesson.key, ready_plan(1) | change))[1] == code
    assert lesson.teach("/plans")["plans"][0]["plan"] == ready_plan(1)
