"""A pupil's course work, as their class keeps it."""

from functools import cache

import pytest

from benchmarks.check_up_readers import solves
from cobblekey.learning import check_up
from cobblekey.learning.course.questions import QUESTIONS
from cobblekey.learning.course.units import units
from tests.browser.course_pupil import answered, played
from tests.classes.client import Class
from tests.classes.test_homework import ADA, BEN, own, set_homework, statuses
from tests.server.harness import refusal

pytestmark = pytest.mark.slow

UNIT, MISREADING = "comparisons", "strict-includes-equal"


@cache
def finished_go():
    """Three stars, and then a check-up by a pupil with the misreading."""
    sat = check_up.start(1, unit=units()[UNIT])
    while not sat.is_over:
        kind, code, runs, _ = sat.question
        sat = sat.answer([solves(code, kind, run, (MISREADING,)) for run in runs])
    return played(UNIT), sat


def send(lesson, name, attempt, sat=None):
    body = {"attempt": attempt.to_json(), "check_up": sat}
    return lesson.ask(f"/me/course/units/{UNIT}", lesson.tokens[name], body)


def first_tries(lesson):
    return sum(
        one["first_tries"] for one in lesson.teach("/report")["pupils"][0]["concepts"].values()
    )


def note(lesson, state, **more):
    path = f"/me/course/misreadings/{MISREADING}"
    found = lesson.ask(path, lesson.tokens[ADA], {"state": state, **more}).json()["misreadings"]
    return found[MISREADING]["state"] if found else None


@pytest.fixture
def lesson(server):
    return Class(server, 2)


def test_a_unit_reaches_the_homework_and_the_report_once(lesson):
    attempt, sat = finished_go()
    set_homework(lesson, "unit")
    assert send(lesson, ADA, answered(UNIT)).json()["stars"] == {}
    assert statuses(lesson, "unit") == ["started", "not_started"]
    for _ in range(2):
        course = send(lesson, ADA, attempt, sat.to_json()).json()
    assert (course["stars"], list(course["misreadings"])) == ({UNIT: 3}, [MISREADING])
    assert statuses(lesson, "unit") == ["done", "not_started"]
    assert first_tries(lesson) == QUESTIONS + len(sat.judgements)
    [group] = lesson.teach("/misreadings")["groups"]
    assert (group["misreading"], group["pupils"]) == (MISREADING, [lesson.number_of(ADA)])
    stars = [
        [u["stars"] for u in p["units"] if u["opened"]] for p in lesson.teach("/course")["pupils"]
    ]
    assert stars == [[3], []]
    assert lesson.ask("/me/course", lesson.tokens[BEN]).json()["stars"] == {}
    assert lesson.teach("/dashboard")["lesson_began"] is None

    set_homework(lesson, "unit", id="again")
    assert own(lesson, ADA)["again"]["status"] == "done"


def test_a_misreading_needs_evidence_and_is_cleared_a_stage_at_a_time(lesson):
    _, sat = finished_go()
    evidence = [one._asdict() for one in sat.judgements]
    invented = [{**one, "code": one["code"] + "  # hello"} for one in evidence]
    assert [note(lesson, "practised"), note(lesson, "found", evidence=invented)] == [None, None]
    assert note(lesson, "found", evidence=evidence) == "found"
    asked = ["cleared", "practised", "practised", "cleared", "practised"]
    reached = ["found", "practised", "practised", "cleared", "cleared"]
    assert [note(lesson, state) for state in asked] == reached
    assert lesson.teach("/misreadings")["groups"][0]["cleared"] == [lesson.number_of(ADA)]


def test_a_check_up_on_other_code_is_refused(lesson):
    attempt, sat = finished_go()
    stored = sat.to_json()
    stored["asked"][0]["code"] += "  # hello"
    assert refusal(send(lesson, ADA, attempt, stored))[1] == "course_other_check_up"
    assert lesson.me(ADA)["misreadings"] == []


def test_writing_counts_its_first_try_and_is_kept_once_solved(lesson, server):
    lines = server.http.get(f"/api/exercises/order/{UNIT}/1").json()["lines"]
    for line in ["return True", "return False", *lines]:
        body = {"code": f"def solves(card):\n    {line}"}
        assert lesson.ask(
            f"/me/course/exercises/order/{UNIT}/1", lesson.tokens[ADA], body
        ).is_success
    assert [one["written"] for one in lesson.me(ADA)["units"] if one["opened"]] == [["order"]]
    assert first_tries(lesson) == 1
