"""A lesson's start and end, and a round's clock across a stopped or sleeping server."""

import time

import psutil
import pytest

from cobblekey.server.classes import lesson_clock
from cobblekey.server.classes.state import LESSON_GAP
from tests.classes.client import Class
from tests.classes.test_state import CARD, ROUND, START, after, attempt
from tests.server.harness import refusal, sql, until

TABLE = {"type": "table", "code": "T"}
PAIRS = {"game": "cobble", "players": 2}
WEEK = 7 * 86400


def look(state, awake_at, now):
    events = lesson_clock.due_events(state, awake_at, now)
    for event in events:
        state.apply(event, now)
    return events


def a_week_passes(server):
    server.kill()
    sql(server, "UPDATE class_events SET made_at = made_at - :week", week=WEEK)
    server.start()


def test_a_clock_runs_out_while_the_server_is_awake_and_then_stores_no_more():
    state = after(ROUND, TABLE)
    ticks = [look(state, now - 1, now) for now in range(START + 1, START + 700)]
    assert sum(map(len, ticks)) == 600 / lesson_clock.TICK_SECONDS
    assert state.round.time_up
    assert look(state, START + 700, START + 3600) == []


@pytest.mark.parametrize("away", [10, 3600, WEEK])
def test_a_clock_stands_still_while_the_server_is_away(away):
    state, back = after(ROUND, TABLE), START + 60 + away
    look(state, START + 60, back)
    assert (state.round.seconds_left(back), state.round.time_up) == (540, False)
    assert state.round.paused == (away > LESSON_GAP) == (not state.lesson_is_on)


def test_only_the_teacher_begins_a_lesson_once_one_has_ended():
    state = after(ROUND, TABLE, CARD, {"type": "end_lesson"}, attempt(True, "late"))
    assert (state.lesson_is_on, len(state.lessons), state.round.paused) == (False, 1, True)
    state.apply({"type": "resume"}, START + 5)
    assert (state.lesson_is_on, len(state.lessons), state.round.paused) == (True, 2, False)


def test_homework_does_not_keep_a_lesson_going():
    state = after(ROUND, CARD)
    state.apply(attempt(True, "1", homework=True), START + LESSON_GAP)
    assert state.lesson_has_lapsed(START + LESSON_GAP + 1)
    assert state.tallies.lessons[0].concepts[0, "comparison"].tries == 1


def test_last_weeks_quiz_is_closed_and_its_games_can_be_resumed(own_server):
    lesson = Class(own_server, 2)
    lesson.teach("/round", PAIRS)
    lesson.teach("/task", {"kind": "quiz", "concepts": ["match"]})
    task = lesson.me("Pupil 0")["task"]
    a_week_passes(own_server)

    body = {"task": task["number"], "item": task["next"]["item"], "answer": "0"}
    assert refusal(lesson.ask("/answers", lesson.tokens["Pupil 0"], body)) == (409, "task_over")
    board, me = lesson.teach("/dashboard"), lesson.me("Pupil 0")
    assert (board["task"], board["lesson_began"], board["lessons"]) == (None, None, 1)
    assert (me["task"], me["table"]["on_hold"]) == (None, True)
    board = lesson.teach("/orders", {"order": "resume"})
    assert (board["lessons"], board["round"]["paused"]) == (2, False)
    assert board["lesson_began"] is not None


def test_a_round_left_running_waits_for_next_week_with_its_time(own_server):
    lesson = Class(own_server, 2)
    lesson.teach("/round", PAIRS | {"minutes": 20})
    [table] = lesson.tables()
    mover = table.look(lesson.key)["to_move"]
    a_week_passes(own_server)

    assert table.send(mover, "pass").status_code == 409
    assert table.look(mover)["paused"]
    board = lesson.teach("/orders", {"order": "resume"})
    assert round(board["round"]["seconds_left"] / 60) == 20


def test_a_round_outlasts_a_sleep_and_then_runs_out_with_no_page_polling(own_server):
    lesson, process = Class(own_server, 2), psutil.Process(own_server.process.pid)
    lesson.teach("/round", PAIRS | {"minutes": 0.1})
    process.suspend()
    time.sleep(7)
    process.resume()
    assert lesson.teach("/dashboard")["round"]["seconds_left"] > 0

    told = "SELECT data FROM changes WHERE kind = 'orders'"
    until(lambda: any('"time_up":true' in str(data) for (data,) in sql(own_server, told)))


def test_a_new_lesson_is_seated_by_the_standings_on_show(server):
    lesson = Class(server, 8)
    lesson.teach("/round", PAIRS)
    for table in lesson.tables():
        while not any((body := table.look(lesson.key))["scores"]):
            table.play(body["to_move"], table.look(body["to_move"])["legal"][0])
    lesson.teach("/orders", {"order": "end"})
    shown = lesson.teach("/orders", {"order": "end_lesson"})["standings"]
    board = lesson.teach("/round", {"game": "league", "players": 4, "by_standings": True})
    top = {seat["pupil"] for seat in board["round"]["tables"][0]["seats"]}
    assert top == {row["pupil"] for row in shown if row["wins"]}
    assert (board["lessons"], board["standings"]) == (2, [])
