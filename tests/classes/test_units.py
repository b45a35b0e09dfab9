"""A class on a unit of the course, by the API."""

import pytest

from cobblekey.learning.course.units import units
from tests.classes.client import LEAGUE, Class, refused_play


def table_of(lesson):
    [table] = lesson.tables()
    return lesson.server.http.get(
        f"/api/tables/{table.code}", headers={"Authorization": f"Bearer {lesson.key}"}
    ).json()


def test_a_round_deals_a_units_cards_and_keeps_its_hint_setting(server):
    lesson = Class(server, 1)
    lesson.teach("/round", LEAGUE | {"unit": "equals", "hint_steps": 2, "options": {"rounds": 6}})
    table = table_of(lesson)
    assert (table["hint_steps"], table["options"]["rounds"]) == (2, 6)
    cards = {card.id for card in units()["equals"].cards}
    assert table["view"]["community"]
    assert {card[:-1] for card in table["view"]["community"]} <= cards
    lesson.teach("/round", LEAGUE)
    assert table_of(lesson)["hint_steps"] == 3


@pytest.mark.parametrize(("path", "body"), [("/round", LEAGUE), ("/task", {"kind": "quiz"})])
def test_a_bad_unit_is_refused_with_the_reason(server, path, body):
    lesson = Class(server, 1)
    unknown = lesson.ask(path, lesson.key, body | {"unit": "loops"})
    assert (unknown.status_code, "if-else" in unknown.text) == (422, True)
    mixed = lesson.ask(path, lesson.key, body | {"unit": "equals", "concepts": ["sets"]})
    assert (mixed.status_code, "unit_goes_alone" in mixed.text) == (422, True)


@pytest.mark.parametrize("choice", [{"unit": "equals"}, {"concepts": ["equals"]}])
def test_puzzles_and_a_quiz_on_family_cards_reach_the_report(server, choice):
    lesson = Class(server, 1)
    lesson.teach("/task", {"kind": "puzzles"} | choice)
    lesson.skip_to("Pupil 0", "best-play")
    lesson.teach("/task", {"kind": "quiz"} | choice)
    lesson.sit_quiz("Pupil 0", lambda code, solved: solved.index(True))
    report = lesson.teach("/report")
    tally = report["pupils"][0]["concepts"]["equals"]
    assert report["concepts"] == ["equals"]
    assert tally["first_tries"] - 3 == tally["quiz_right"] >= 3
    assert report["misread"][0]["card"] in lesson.teach("/cards")["actions"]
    assert "Questions and Booleans" in lesson.ask("/report.csv", lesson.key).text


def test_a_refused_play_is_a_puzzles_first_try(server):
    lesson = Class(server, 1)
    lesson.teach("/task", {"kind": "puzzles", "unit": "comparisons", "count": 4})
    task = lesson.skip_to("Pupil 0", "best-play")
    item = task["next"]
    puzzle = lesson.puzzle("Pupil 0")
    for answer in (refused_play(puzzle), puzzle.answers[0]):
        body = {"task": task["number"], "item": item["item"], "answer": answer}
        assert lesson.ask("/answers", lesson.tokens["Pupil 0"], body).is_success
    assert lesson.me("Pupil 0")["task"]["right"] == 0
    tallies = lesson.teach("/report")["pupils"][0]["concepts"].values()
    counts = [
        sum(each[name] for each in tallies) for name in ("tries", "first_tries", "right_first")
    ]
    assert counts == [5, 4, 0]
