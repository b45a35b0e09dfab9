"""Homework: setting it, doing it after the lesson, and seeing who has."""

from datetime import UTC, date, datetime, timedelta, timezone

import pytest

from cobblekey.server.classes.homework import commands
from cobblekey.server.classes.homework.records import LATE_SECONDS
from cobblekey.server.classes.homework.views import class_homework, own_homework
from tests.classes.client import Class
from tests.classes.readers import reader, verdicts
from tests.classes.test_state import ROUND, after
from tests.server.harness import refusal

ADA, BEN, CAL = "Pupil 0", "Pupil 1", "Pupil 2"
DAY = 86400


def in_days(days, utc_offset=0):
    today = datetime.now(timezone(timedelta(minutes=utc_offset))).date()
    return {"due": (today + timedelta(days)).isoformat(), "utc_offset": utc_offset}


def set_homework(lesson, kind, **more):
    body = {"id": kind, "kind": kind, "unit": "comparisons", "count": 2, **in_days(7), **more}
    return lesson.ask("/homework", lesson.key, body)


def own(lesson, name):
    return {one["id"]: one for one in lesson.me(name)["homework"]}


def statuses(lesson, id):
    [found] = [one for one in lesson.teach("/homework")["assignments"] if one["id"] == id]
    return [pupil["status"] for pupil in found["pupils"]]


def answer(lesson, name, task, given=None):
    body = {"task": task["number"], "item": task["next"]["item"], "answer": given}
    return lesson.ask("/answers", lesson.tokens[name], body)


@pytest.fixture
def lesson(server):
    return Class(server, 3)


@pytest.mark.slow
def test_several_assignments_outlive_the_lesson_and_a_restart(own_server):
    lesson = Class(own_server, 3)
    lesson.teach("/task", {"kind": "writing", "unit": "equals", "count": 1})
    for days, kind in enumerate(["puzzles", "check-up", "writing", "unit"], 1):
        assert set_homework(lesson, kind, **in_days(days)).is_success
    lesson.teach("/orders", {"order": "end_lesson"})
    answer(lesson, ADA, own(lesson, ADA)["puzzles"]["task"])
    own_server.kill()
    own_server.start()

    assert list(own(lesson, BEN)) == ["puzzles", "check-up", "writing", "unit"]
    for name in (ADA, BEN):
        answer(lesson, name, own(lesson, name)["puzzles"]["task"])
    while (task := own(lesson, CAL)["check-up"]["task"])["next"]:
        said = verdicts(task["next"], reader())
        answer(lesson, CAL, task, " ".join("yes" if one else "no" for one in said))
    assert statuses(lesson, "puzzles") == ["done", "started", "not_started"]
    assert statuses(lesson, "check-up") == ["not_started", "not_started", "done"]
    assert list(own(lesson, ADA))[-1] == "puzzles"

    dashboard = lesson.teach("/dashboard")
    assert (dashboard["lessons"], dashboard["lesson_began"], dashboard["task"]) == (1, None, None)
    tallies = lesson.teach("/report")["pupils"][0]["concepts"].values()
    assert sum(one["first_tries"] for one in tallies) == 2


def test_only_its_pupils_can_do_it_and_only_until_it_is_withdrawn(lesson):
    ada, ben = lesson.number_of(ADA), lesson.number_of(BEN)
    for _ in range(2):
        assert len(set_homework(lesson, "writing", pupils=[ada]).json()["assignments"]) == 1
    task = own(lesson, ADA)["writing"]["task"]
    assert own(lesson, BEN) == {}
    assert refusal(answer(lesson, BEN, task))[1] == "task_over"
    assert answer(lesson, ADA, task).is_success

    lesson.teach("/homework/writing", {**in_days(9), "pupils": [ada, ben]})
    assert statuses(lesson, "writing") == ["started", "not_started"]
    assert own(lesson, BEN)["writing"]["due"] == in_days(9)["due"]

    assert lesson.ask("/homework/writing", lesson.key, method="DELETE").is_success
    assert own(lesson, ADA) == {}
    assert refusal(answer(lesson, BEN, task))[1] == "task_over"
    assert refusal(lesson.ask("/homework/writing", lesson.key, in_days(1)))[1] == "no_such_homework"


@pytest.mark.parametrize(
    ("wrong", "code"),
    [
        (in_days(-1), "homework_day"),
        (in_days(400), "homework_day"),
        ({"due": "2027-02-30"}, "homework_day"),
        ({"due": "9999-12-31"}, "homework_day"),
        ({"pupils": []}, "homework_for_nobody"),
        ({"group": 2}, "homework_for_nobody"),
        ({"group": 0, "pupils": [1]}, "homework_group_or_pupils"),
        ({"pupils": [999]}, "no_such_pupil"),
    ],
)
def test_bad_terms_are_refused_and_set_nothing(server, wrong, code):
    lesson = Class(server)
    assert refusal(set_homework(lesson, "unit", **wrong))[1] == code
    assert lesson.teach("/homework")["pages"] == 0


def test_a_pupil_cannot_read_or_set_the_homework_of_the_class(lesson):
    body = {"id": "a", "kind": "unit", "unit": "equals", **in_days(1)}
    for path, sent in [("/homework", None), ("/homework", body), ("/course", None)]:
        assert lesson.ask(path, lesson.tokens[ADA], sent).status_code == 403


@pytest.mark.parametrize("utc_offset", [-11 * 60, 0, 5 * 60 + 45, 14 * 60])
def test_it_is_due_at_the_end_of_the_teachers_day(utc_offset):
    today = date.fromisoformat(in_days(0, utc_offset)["due"])
    terms = commands.terms_for(after(), commands.Wanted(today, utc_offset, None, None), None)
    midnight = datetime(today.year, today.month, today.day, tzinfo=UTC).timestamp() + DAY
    assert terms["deadline"] == midnight - 60 * utc_offset


def test_a_pupil_sees_their_last_games_but_no_false_start():
    state = after(ROUND)
    for score in [0, *range(1, 8), 0]:
        seats = [
            {"pupil": None, "score": 0, "won": False},
            {"pupil": 1, "score": score, "won": True},
        ]
        state.apply({"type": "result", "code": f"T{score}", "seats": seats}, 2)
    assert [(one["code"], one["seat"]) for one in state.games.of(1)] == [
        (f"T{score}", 1) for score in (7, 6, 5, 4, 3)
    ]


def enrolled(*pupils):
    state = after()
    for pupil in pupils:
        state.apply({"type": "enrol", "pupil": pupil, "name": f"Pupil {pupil}"}, 1)
    return state


def unit_due(id, deadline, **more):
    terms = {"due": "2026-01-01", "deadline": deadline, "group": None, "pupils": None, **more}
    return {"type": "homework", "id": id, "unit": "equals", "content": None, "terms": terms}


def test_late_work_counts_and_says_so_and_a_newcomer_is_not_behind():
    state, now = enrolled(11, 12, 13), datetime.now(UTC).timestamp()
    set_event = unit_due("a", now - DAY)
    state.apply(set_event, now - 3 * DAY)
    for pupil, at in [(11, now - 2 * DAY), (12, now - 60)]:
        state.apply({"type": "unit_finished", "pupil": pupil, "unit": "equals", "seed": 1}, at)
    state.apply({"type": "enrol", "pupil": 14, "name": "Pupil 14"}, now)

    def seen():
        [shown] = class_homework(state, 0)["assignments"]
        return {p["pupil"]: (p["status"], p["late"]) for p in shown["pupils"] if p["pupil"] > 10}

    assert seen() == {11: ("done", False), 12: ("done", True), 13: ("not_started", True)}
    extended = {**set_event["terms"], "deadline": now + DAY}
    state.apply({"type": "homework_changed", "id": "a", "terms": extended}, now)
    assert (seen()[12], seen()[14]) == (("done", False), ("not_started", False))


def test_a_groups_homework_stays_with_those_who_were_given_it_and_names_no_group():
    state = enrolled(11, 12)
    state.apply({"type": "grouped", "pupils": [11], "group": 1}, 1)
    wanted = commands.Wanted(date.fromisoformat(in_days(2)["due"]), 0, 1, None)
    terms = commands.terms_for(state, wanted, None)
    state.apply(unit_due("a", **terms), 2)
    state.apply({"type": "grouped", "pupils": [11], "group": 0}, 3)
    state.apply({"type": "grouped", "pupils": [12], "group": 1}, 3)
    assert commands.terms_for(state, wanted, terms)["pupils"] == [11]
    [shown], others = own_homework(state, 11), own_homework(state, 12)
    assert ("group" in shown, others) == (False, [])


def test_years_of_homework_add_nothing_to_a_poll_or_to_the_teachers_page():
    def sizes(weeks):
        state, now = enrolled(11), datetime.now(UTC).timestamp()
        for week in range(weeks):
            state.apply(unit_due(str(week), now - week * 7 * DAY - 60), 2)
        return len(own_homework(state, 11)), len(class_homework(state, 0)["assignments"])

    assert sizes(40) == sizes(400) == (LATE_SECONDS // (7 * DAY), 20)
