"""A whole lesson: thirty pupils behind one address, from the code to the report."""

import csv
import io
from itertools import cycle

import openpyxl
import pytest

import cobblekey
from cobblekey.games import GAMES
from cobblekey.learning import concepts, lessons
from tests.classes.client import LEAGUE, Class
from tests.classes.readers import play_out, reader, sit_check_up
from tests.server.harness import at_once

CONCEPTS = ["comparisons", "for-loops", "match"]
MISREADINGS = {
    "Pupil 3": "strict-includes-equal",
    "Pupil 7": "strict-includes-equal",
    "Pupil 11": "loop-runs-once",
    "=1+1": "last-case-wins",
}
# These are right about every other run. The questions are random, so one may go unnoticed.
GUESSERS = {"Pupil 15", "Pupil 16", "Pupil 17", "Pupil 18"}
# These misjudge one run, as anyone might.
CARELESS = {"Pupil 5", "Pupil 20"}


def slipping(slips):
    """A sound reader, but for each run at which ``slips`` gives True."""
    sound = reader()
    return lambda *run: sound(*run) != next(slips, False)


def test_the_report_names_each_pupils_misreading_and_no_other(server):
    lesson = Class(server)
    names = ["=1+1", *(f"Pupil {number}" for number in range(1, 30))]
    assert {answer.status_code for answer in at_once(lesson.join, names)} == {200}
    plan = {"concepts": CONCEPTS, "bot": "greedy", "options": {"rounds": 3}}
    board = lesson.teach("/round", LEAGUE | plan)
    assert [len(table["seats"]) for table in board["round"]["tables"]] == [4] * 8
    readers = {name: reader(MISREADINGS.get(name)) for name in names}
    by_token = {lesson.tokens[name]: solves for name, solves in readers.items()}
    at_once(lambda table: play_out(table, by_token), lesson.tables())
    assert len(lesson.teach("/dashboard")["standings"]) == 30

    lesson.teach("/task", {"kind": "check-up", "concepts": CONCEPTS})
    readers |= {name: slipping(iter([True])) for name in CARELESS}
    readers |= {name: slipping(cycle([True, False])) for name in GUESSERS}
    at_once(lambda name: sit_check_up(lesson, name, readers[name]), names)
    pupils = lesson.teach("/misreadings")["pupils"]
    named = {(one["name"], found["misreading"]) for one in pupils for found in one["findings"]}
    assert {pair for pair in named if pair[0] not in GUESSERS} == MISREADINGS.items()
    assert set() < {one["name"] for one in pupils if one["guessing"]} <= GUESSERS
    assert not any(one["thin"] for one in pupils)

    report = lesson.teach("/report")
    tallies = {(p["name"], c): t for p in report["pupils"] for c, t in p["concepts"].items()}
    flagged = {name for (name, _), tally in tallies.items() if tally["needs_help"]}
    assert flagged == {*MISREADINGS, *GUESSERS}
    for worst in report["misread"]:
        trace = lesson.teach("/trace", {"action": worst["card"], "cards": worst["cards"]})
        assert trace["solved"] != worst["took"]

    text = lesson.ask("/report.csv", lesson.key).content.decode("utf-8-sig")
    assert not any(cell.startswith("=") for row in csv.reader(io.StringIO(text)) for cell in row)
    sheet = openpyxl.load_workbook(io.BytesIO(lesson.ask("/report.xlsx", lesson.key).content))
    cells = [row[2] for row in sheet.active.iter_rows(min_row=2)]
    assert len(cells) == len(tallies)
    assert {cell.data_type for cell in cells if cell.value == "=1+1"} == {"s"}


@pytest.mark.parametrize("concept", concepts.CONCEPTS)
def test_any_concept_makes_a_playable_deck_and_a_quiz(concept):
    deck = lessons.concept_deck([concept])
    for game in ("cobble", "league"):
        for players in GAMES[game].player_counts:
            assert cobblekey.new_game(game, players=players, seed=1, deck=deck).legal_moves()
    assert [one["card"]["concept"] for one in lessons.quiz(deck, 1)] == [concept] * 3
