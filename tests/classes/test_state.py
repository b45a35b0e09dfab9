"""A class's state machine, in-process: events in, and state, report and table changes out."""

import asyncio

import pytest

from cobblekey.server.classes import assignments, roster, rounds
from cobblekey.server.classes.report import report
from cobblekey.server.classes.set_work.puzzles import own_card_puzzles
from cobblekey.server.classes.standings import standings
from cobblekey.server.classes.state import LESSON_GAP, ClassState
from cobblekey.tables.errors import Conflict
from cobblekey.tables.tokens import digest
from tests.server.positions import LOW, cobble
from tests.tables.machine import Machine, person

START = 1_000_000
RECEIPT = {"key_hash": "key", "content_hash": "content", "salt": "salt"}
ROUND = {"type": "round", "game": "cobble", "players": 2, "options": {}, "minutes": 10}
CARD = {"type": "card", "key": "K1", "card": LOW | {"title": "Low", "concept": "comparison"}}


def admit(pupil, token=None):
    token_hash = digest(token or f"token {pupil}")
    names = {"pupil": pupil, "name": f"Player {pupil}", "token_hash": token_hash}
    return {"type": "admit", "receipt": list(RECEIPT.values()), **names}


def attempt(right, occasion, **more):
    facts = {"pupil": 0, "card": "K1", "cards": ["r7"], "source": "game", "occasion": occasion}
    return {"type": "try", "right": right, **facts, **more}


def after(*events):
    setup = {"name": "Year 7", "key_hash": digest("host"), "receipt": RECEIPT}
    return ClassState.replay(setup, [(event, START) for event in (admit(0), admit(1), *events)])


def test_a_pupil_who_comes_back_has_a_new_token_and_the_same_slip():
    state = after({"type": "slip", "pupil": 1, "slip_hash": "slip"}, admit(1, "new"))
    assert (state.pupil_with("token 1"), state.pupil_with("new")) == (None, 1)
    assert state.pupils[1].slip_hash == "slip"


def test_locking_a_class_ends_readmission():
    readmit = {"type": "readmit", "pupils": [0], "claimable": True}
    assert after(readmit).pupils[0].claimable
    assert not after(readmit, {"type": "lock", "locked": True}).pupils[0].claimable


def test_a_name_is_taken_in_any_letter_case_but_not_by_its_owner():
    with pytest.raises(Conflict):
        roster.rename(after(), 0, "PLAYER 1")
    assert roster.rename(after(), 1, "PLAYER 1")["name"] == "PLAYER 1"


def test_a_pause_stops_the_clock_and_next_week_is_a_new_lesson():
    state, next_week = after(ROUND, {"type": "table", "code": "T"}), START + 28 * LESSON_GAP
    state.apply({"type": "pause"}, START + 60)
    assert state.round.seconds_left(next_week) == 540
    state.apply({"type": "resume"}, next_week)
    assert state.round.seconds_left(next_week + 40) == 500
    assert (state.lessons, state.round.lesson) == ([START, next_week], 1)


def test_a_task_pauses_the_games_and_counts_only_a_first_answer():
    state = after(ROUND, own_card_puzzles([], count=2, level=1))
    assert state.round.paused
    for item, right in [(0, False), (0, True)]:
        state.apply({"type": "answer", "pupil": 0, "item": item, "right": right}, START)
    assert assignments.task_for(state.task, 0)["next"]["item"] == 1
    state.apply({"type": "answer", "pupil": 0, "item": 1, "right": True}, START)
    shown = assignments.task_for(state.task, 0)
    assert (shown["next"], shown["done"], shown["right"]) == (None, 2, 1)


def test_only_an_unaided_first_try_counts():
    state = after(
        CARD,
        *(attempt(False, "1"), attempt(True, "1")),
        *(attempt(None, "2"), attempt(None, "2"), attempt(True, "2")),
        attempt(True, "3", aided=True),
        attempt(True, "4"),
    )
    pupil = asyncio.run(report(state, None))["pupils"][0]
    tally = pupil["concepts"]["comparison"]
    assert [tally[key] for key in ("tries", "first_tries", "right_first", "hints")] == [5, 2, 1, 1]
    assert pupil["misread"] == [{"card": "K1", "count": 1, "cards": ["r7"], "took": True}]


def test_standings_leave_out_a_game_in_which_nobody_scored():
    def result(code, *scores):
        seats = [{"pupil": n, "score": s, "won": s == max(scores)} for n, s in enumerate(scores)]
        return {"type": "result", "code": code, "seats": seats}

    assert standings(after(ROUND, result("A", 0, 0), result("B", 3, 8))) == [
        {"pupil": 1, "games": 1, "wins": 1, "points": 8},
        {"pupil": 0, "games": 1, "wins": 0, "points": 3},
    ]


def reconcile(table, state):
    changes = iter(lambda: table.run(lambda snapshot: rounds.next_change(state, snapshot)), None)
    return [event["type"] for event in changes]


def test_a_table_follows_its_class_and_then_needs_no_more():
    table = Machine(cobble(), [person(0, pupil=0), person(1, pupil=1)], classroom="CLASS")
    changes = [{"type": "pause"}, roster.rename(after(), 0, "Ada"), roster.remove(after(), 1)]
    state = after(ROUND, *changes)
    assert reconcile(table, state) == ["orders", "seat", "seat"]
    assert reconcile(table, state) == []
    assert table.current.deciding == ()
    seats = [(seat.name, seat.bot) for seat in table.current.metadata.seats]
    assert seats == [("Ada", None), (None, "medium")]
    state.apply({"type": "end"}, START)
    assert reconcile(table, state) == ["stop"]
    assert table.replayed().state.ending == "stopped"


@pytest.mark.parametrize(
    ("tried", "misread", "flagged"),
    [("match", "comparisons", "comparisons"), ("Big sums", "big-sums", "Big sums")],
)
def test_a_misreading_flags_its_concept_whatever_cards_showed_it(tried, misread, flagged):
    finding = {"misreading": "strict-includes-equal", "concept": misread, "examples": []}
    checked_up = {"type": "checked_up", "pupil": 0, "task": 1, "unit": None, "shown": []}
    checked_up |= {"runs": 28, "right": 23, "guessing": False, "findings": [finding]}
    card = CARD | {"card": CARD["card"] | {"concept": tried}}
    found = asyncio.run(report(after(card, attempt(True, "T/1"), checked_up), None))
    first, second = (pupil["concepts"] for pupil in found["pupils"])
    assert [concept for concept, tally in first.items() if tally["needs_help"]] == [flagged]
    assert set(found["concepts"]) == {tried, flagged}
    assert second == {}
