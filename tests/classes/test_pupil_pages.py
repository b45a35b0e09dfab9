"""Each pupil's printed page, and the exports."""

import asyncio
import csv
import io
from datetime import datetime

import openpyxl
import pytest

from cobblekey.server.classes import export
from cobblekey.server.classes.next_step import next_step
from cobblekey.server.classes.pupil_pages import lessons_by_week
from cobblekey.server.classes.tallies import Tally
from tests.classes.client import Class
from tests.classes.readers import reader, sit_check_up
from tests.classes.test_course_work import finished_go, send
from tests.classes.test_hand_in import BIG, RUDE, approve, hand_in
from tests.classes.test_state import CARD, after, attempt

STRICT = "strict-includes-equal"
GOOD, POOR = Tally(first_tries=8, right_first=8), Tally(first_tries=8, right_first=2)


def finding(name, stage, times=1):
    return {"misreading": name, "stage": stage, "times": times}


@pytest.mark.parametrize(
    ("reading", "tallies", "passed", "step"),
    [
        ({}, {}, (), ("unit", "equals")),
        ({}, {"comparisons": GOOD}, (), ("unit", "variables")),
        ({}, {"comparisons": GOOD}, ("variables",), ("unit", "if-else")),
        ({}, {"dicts": GOOD}, (), ("invent", None)),
        ({}, {"equals": POOR, "comparisons": GOOD}, (), ("concept", "equals")),
        ({"findings": [finding("a", "cleared")]}, {}, (), ("unit", "equals")),
        (
            {"findings": [finding("a", "found"), finding("b", "practised", 3)]},
            {"equals": POOR},
            (),
            ("misreading", "b"),
        ),
        ({"guessing": True, "findings": [finding("a", "found")]}, {}, (), ("trace", None)),
    ],
)
def test_the_next_step(reading, tallies, passed, step):
    found = next_step({"guessing": False, "findings": []} | reading, tallies, tallies, passed)
    assert (found["kind"], found["about"]) == step


def with_lessons(*days):
    """Pupil 0 has one try on each of these days of March 2031, which begins on a Saturday."""
    state = after(CARD)
    for day in days:
        state.apply(
            attempt(True, f"day {day}"), datetime(2031, 3, day, 10).astimezone().timestamp()
        )
    return state


def test_a_week_runs_from_monday_to_sunday():
    weeks = lessons_by_week(with_lessons(3, 9, 10, 26))
    assert {day.day: lessons for day, lessons in weeks.items()} == {3: [0, 1], 10: [2], 24: [3]}


def test_an_export_honours_the_lesson_and_keeps_a_pupil_with_no_evidence():
    def rows(state, lesson):
        return [row[:5] for row in asyncio.run(export.concept_rows(state, lesson, "en"))[1:]]

    state = with_lessons(3, 10)
    first = [1, "2031-03-03", "Player 0", "comparison", 1]
    second = [2, "2031-03-10", "Player 0", "comparison", 1]
    assert rows(state, None) == [first, second, [2, "2031-03-10", "Player 1", "", 0]]
    assert rows(state, 0) == [first, [1, "2031-03-03", "Player 1", "", 0]]
    assert rows(after(), None) == [["", "", f"Player {n}", "", 0] for n in (0, 1)]


@pytest.fixture(scope="module")
def lesson(server):
    """Ada reads soundly in one lesson, and misreads in the next. =Ben does nothing."""
    lesson = Class(server)
    for name in ("Ada", "=Ben"):
        lesson.join(name)
    for unit, solves in (("equals", reader()), ("comparisons", reader(STRICT))):
        lesson.teach("/task", {"kind": "check-up", "unit": unit})
        sit_check_up(lesson, "Ada", solves)
        lesson.teach("/orders", {"order": "end_lesson"})
    approve(lesson, "Ada", BIG)
    hand_in(lesson, "Ada", RUDE)
    lesson.teach("/groups", {"pupils": [{"pupil": lesson.number_of("Ada"), "group": 1}]})
    return lesson


@pytest.mark.slow
def test_a_page_has_the_pupils_term_and_no_group(lesson):
    answer = lesson.ask("/pupil-pages", lesson.key)
    assert "group" not in answer.text
    pages = {page["name"]: page for page in answer.json()["pupils"]}
    ada, ben = pages["Ada"], pages["=Ben"]
    first, latest = ada["first_check_up"], ada["latest_check_up"]
    assert (first["unit"], latest["unit"]) == ("equals", "comparisons")
    assert first["right"] == first["runs"] and latest["right"] < latest["runs"]
    weeks = [week for concept in ada["concepts"] for week in concept["weeks"] if week]
    assert sum(week["right_first"] for week in weeks) == first["right"] + latest["right"]
    assert (ada["to_clear"], ada["card"]["title"]) == ([STRICT], "Big")
    assert ada["next_step"] == {"kind": "misreading", "about": STRICT}
    assert (ben["concepts"], ben["first_check_up"], ben["card"]) == ([], None, None)

    assert lesson.teach(f"/pupil-pages?pupil={ada['pupil']}")["pupils"] == [ada]
    assert lesson.ask("/pupil-pages?pupil=99", lesson.key).status_code == 404
    assert lesson.ask("/pupil-pages", lesson.tokens["Ada"]).status_code == 403


@pytest.mark.slow
def test_a_page_follows_the_course_and_the_clearing_of_a_misreading(server):
    lesson, (attempt, sat) = Class(server, 1), finished_go()
    send(lesson, "Pupil 0", attempt, sat.to_json())
    for state in ("practised", "cleared"):
        lesson.ask(f"/me/course/misreadings/{STRICT}", lesson.tokens["Pupil 0"], {"state": state})
    [page] = lesson.teach("/pupil-pages")["pupils"]
    opened = [(unit["unit"], unit["stars"]) for unit in page["course"] if unit["opened"]]
    assert (opened, page["cleared"], page["to_clear"]) == ([("comparisons", 3)], [STRICT], [])
    assert page["next_step"] == {"kind": "unit", "about": "variables"}


@pytest.mark.slow
def test_an_export_has_a_row_for_each_pupil(lesson):
    def rows(query):
        text = lesson.ask(f"/report.csv?rows=pupils{query}", lesson.key).content
        return {row["Pupil"]: row for row in csv.DictReader(io.StringIO(text.decode("utf-8-sig")))}

    every, first, second = rows(""), rows("&lesson=0"), rows("&lesson=1")
    assert every.keys() == first.keys() == {"Ada", "'=Ben"}
    assert int(every["Ada"]["Tries"]) == int(first["Ada"]["Tries"]) + int(second["Ada"]["Tries"])
    assert (every["Ada"]["Group now"], every["'=Ben"]["Tries"]) == ("B", "0")
    assert every["Ada"]["First check-up: right"] == first["Ada"]["Latest check-up: right"]
    assert [one["Ada"]["Misreadings to clear"] for one in (first, second)] == ["", "treats > as >="]
    book = lesson.ask("/report.xlsx?rows=pupils", lesson.key).content
    names = openpyxl.load_workbook(io.BytesIO(book)).active["A"]
    assert {(cell.value, cell.data_type) for cell in names[1:]} == {("Ada", "s"), ("=Ben", "s")}
    for query in ("lesson=2", "lesson=-1&rows=pupils", "rows=days"):
        assert lesson.ask(f"/report.csv?{query}", lesson.key).is_client_error
