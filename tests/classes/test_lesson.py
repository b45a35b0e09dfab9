"""A whole lesson: thirty pupils behind one address, from the code to the report."""

import csv
import io

import openpyxl
import pytest

import cobblekey
from cobblekey.games import GAMES
from cobblekey.learning import concepts, lessons
from tests.classes.client import LEAGUE, Class
from tests.server.harness import at_once, until

CONCEPTS = ["if-else", "for-loops", "match"]
MISCONCEPTIONS = {"Pupil 3": "for-loops", "Pupil 11": "for-loops", "=1+1": "match"}
# These get one quiz question wrong, as anyone might.
CARELESS = {"Pupil 5", "Pupil 20"}
CONCEPT_OF = {card["code"]: card["concept"] for card in lessons.concept_deck(CONCEPTS)["actions"]}


def play_out(table, misread):
    """A pupil never gets right a card that they misread: they try a wrong run, or avoid it."""
    while not (now := table.look(table.host_token))["is_over"]:
        if table.tokens[seat := now["to_move"]] is None:
            until(lambda: table.look(table.host_token)["version"] > now["version"])
            continue
        body = table.look(seat)
        view, bad = body["view"], misread.get(table.tokens[seat])
        hard = {card["id"] for card in view["material"]["actions"] if card["concept"] == bad}
        offered = hard.intersection(view["own"][seat] + view["community"])
        for wrong in [f"solve {card} {held}" for card in offered for held in view["hand"]][:1]:
            if view["phase"] == "play" and wrong not in body["legal"]:
                assert table.send(seat, wrong).status_code == 422
        # The list is cut short, and a card that many runs solve can fill it.
        others = (move for move in body["legal"] if not hard.intersection(move.split()))
        table.play(seat, next(others, "pass"))


def test_the_report_flags_the_pupils_given_a_misconception_and_only_them(server):
    lesson = Class(server)
    names = ["=1+1", *(f"Pupil {number}" for number in range(1, 30))]
    assert {answer.status_code for answer in at_once(lesson.join, names)} == {200}
    board = lesson.teach("/round", LEAGUE | {"concepts": CONCEPTS, "bot": "greedy"})
    assert [len(table["seats"]) for table in board["round"]["tables"]] == [4] * 8
    misread = {lesson.tokens[name]: concept for name, concept in MISCONCEPTIONS.items()}
    at_once(lambda table: play_out(table, misread), lesson.tables())
    assert len(lesson.teach("/dashboard")["standings"]) == 30

    lesson.teach("/task", {"kind": "quiz", "concepts": CONCEPTS})

    def sit(name):
        slips = [True] if name in CARELESS else []

        def pick(code, solved):
            wrong = CONCEPT_OF[code.strip()] == MISCONCEPTIONS.get(name) or (slips and slips.pop())
            return solved.index(not wrong)

        lesson.sit_quiz(name, pick)

    at_once(sit, names)
    report = lesson.teach("/report")
    tallies = {(p["name"], c): t for p in report["pupils"] for c, t in p["concepts"].items()}
    assert {key for key, tally in tallies.items() if tally["needs_help"]} == MISCONCEPTIONS.items()
    assert {tally["quiz_asked"] for tally in tallies.values()} == {3}
    assert all(tally["thin"] == (tally["first_tries"] < 4) for tally in tallies.values())
    worst = report["misread"][0]
    trace = lesson.teach("/trace", {"action": worst["card"], "cards": worst["cards"]})
    assert not trace["solved"]

    text = lesson.ask("/report.csv", lesson.key).content.decode("utf-8-sig")
    assert not any(cell.startswith("=") for row in csv.reader(io.StringIO(text)) for cell in row)
    sheet = openpyxl.load_workbook(io.BytesIO(lesson.ask("/report.xlsx", lesson.key).content))
    cells = [row[2] for row in sheet.active.iter_rows(min_row=2)]
    assert len(cells) == 90
    assert {cell.data_type for cell in cells if cell.value == "=1+1"} == {"s"}


@pytest.mark.parametrize("concept", concepts.CONCEPTS)
def test_any_concept_makes_a_playable_deck_and_a_quiz(concept):
    deck = lessons.concept_deck([concept])
    for game in ("cobble", "league"):
        for players in GAMES[game].player_counts:
            assert cobblekey.new_game(game, players=players, seed=1, deck=deck).legal_moves()
    assert [one["card"]["concept"] for one in lessons.quiz(deck, 1)] == [concept] * 3
