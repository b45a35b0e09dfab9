"""Writing exercises as a class's set work."""

import pytest

from cobblekey.learning.exercises import exercise
from cobblekey.server.classes.set_work.writing import make_writing, writing_units
from tests.classes.client import Class
from tests.classes.test_state import CARD, after, attempt

ADA, BEN = "Pupil 0", "Pupil 1"


@pytest.fixture
def lesson(server):
    made = Class(server, 2)
    made.teach("/task", {"kind": "writing", "unit": "comparisons", "count": 3})
    return made


def check(lesson, name, item, code):
    path = f"/work/{lesson.me(name)['task']['number']}/exercises/{item}"
    return lesson.ask(path, lesson.tokens[name], {"code": code})


def skip(lesson, name, item):
    body = {"task": lesson.me(name)["task"]["number"], "item": item, "answer": None}
    assert lesson.ask("/answers", lesson.tokens[name], body).is_success


def solve_first(lesson, name):
    """One of the lines to order is right, and one is the spare."""
    for line in lesson.exercise(name)["lines"]:
        if check(lesson, name, 0, f"def solves(card):\n    {line}").json()["outcome"] == "right":
            return
    raise AssertionError("no line was right")


def tally(lesson, pupil):
    found = lesson.teach("/report")["pupils"][pupil]["concepts"]["comparisons"]
    return found["right_first"], found["first_tries"]


def test_a_pupil_tries_until_it_is_right_and_only_the_first_try_counts(lesson):
    for _ in range(2):
        wrong = check(lesson, ADA, 0, "def solves(card):\n    return True").json()
        assert wrong["counterexample"]["accepted"]
    assert lesson.me(ADA)["task"]["next"] == {"item": 0, "exercise": "order"}
    solve_first(lesson, ADA)
    assert lesson.me(ADA)["task"]["next"] == {"item": 1, "exercise": "fix"}
    assert tally(lesson, 0) == (0, 1)

    skip(lesson, ADA, 1)
    skip(lesson, ADA, 2)
    skip(lesson, ADA, 0)
    task = lesson.me(ADA)["task"]
    assert (task["next"], task["done"], task["right"]) == (None, 3, 1)
    assert tally(lesson, 0) == (0, 3)
    taken = [card["took"] for card in lesson.teach("/report")["pupils"][0]["misread"]]
    assert (taken.count(True), set(taken)) == (1, {True, None})
    assert [pupil["finished"] for pupil in lesson.teach("/dashboard")["pupils"]] == [True, False]


def test_the_report_and_its_file_name_an_exercise_in_words(lesson):
    skip(lesson, ADA, 1)
    assert "Fix the bug, unit 2" in lesson.ask("/cards", lesson.key).text
    assert "Fix the bug, unit 2" in lesson.ask("/report.csv", lesson.key).text


def test_code_that_cannot_be_run_is_no_try(lesson):
    assert check(lesson, ADA, 2, "return (").json()["outcome"] == "error"
    assert not any(pupil["concepts"] for pupil in lesson.teach("/report")["pupils"])


def test_a_set_exercise_hides_its_seed_and_has_a_name_for_each_pupil(lesson):
    ada, ben = lesson.exercise(ADA), lesson.exercise(BEN)
    assert ada["lines"] == ben["lines"]
    assert ada["name"] != ben["name"]
    assert ada["seed"] == 0


def test_only_the_open_items_are_marked(lesson):
    assert check(lesson, ADA, 3, "return True").json()["error"]["code"] == "not_number"
    path = f"/work/{lesson.me(ADA)['task']['number']}/exercises/0"
    lesson.teach("/orders", {"order": "task_over"})
    late = lesson.ask(path, lesson.tokens[ADA], {"code": "return True"})
    assert late.json()["error"]["code"] == "task_over"


@pytest.mark.parametrize("choice", [{}, {"concepts": ["recursion"]}])
def test_writing_needs_a_unit(lesson, choice):
    refused = lesson.ask("/task", lesson.key, {"kind": "writing", **choice})
    assert refused.json()["error"]["code"] == "writing_needs_unit"


def test_a_wrong_program_is_no_evidence_of_a_misreading():
    def evidence(source):
        state = after(CARD, attempt(False, "1/0", source=source, took=True))
        return len(state.misreadings.pupils[0].evidence)

    assert (evidence("writing"), evidence("game")) == (0, 1)


def test_concepts_choose_their_units():
    names = make_writing(writing_units(["match", "remainders"], None, None), 6)["exercises"]
    assert {(one.kind, one.unit) for one in map(exercise, names)} == {
        (kind, unit) for kind in ("order", "fix", "write") for unit in ("variables", "match")
    }
