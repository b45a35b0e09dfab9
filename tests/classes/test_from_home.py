"""A link to a unit on the static site, and the progress file that a pupil brings back."""

import csv
import io
import time

import pytest

from cobblekey.learning.course.units import units
from cobblekey.server.classes.homework.views import class_homework
from cobblekey.server.classes.site_address import read_address
from cobblekey.tables.errors import Refusal
from tests.classes.client import Class
from tests.classes.test_course_work import MISREADING, UNIT, finished_go, first_tries, note, send
from tests.classes.test_homework import ADA, BEN, own, set_homework, statuses
from tests.classes.test_state import after
from tests.server.harness import at_once, refusal

CARD, OTHER_CARD = units()[UNIT].cards[0].id, units()["equals"].cards[0].id
LAST_WEEK = int(1000 * (time.time() - 7 * 86400))


def progress(stars=2, at=LAST_WEEK, **instead):
    finished = {UNIT: {"at": at, "check_up": finished_go()[1].to_json()}}
    return {"stars": {UNIT: stars}, "finished": finished, "missed": [CARD, OTHER_CARD], **instead}


def post(lesson, name, body):
    return lesson.ask("/me/course/from-home", lesson.tokens[name], body)


def bring(lesson, name, body):
    """Whether each unit that was added was finished."""
    return {one["unit"]: one["finished"] for one in post(lesson, name, body).json()["added"]}


def course(lesson, name=ADA):
    return lesson.ask("/me/course", lesson.tokens[name]).json()


@pytest.fixture
def lesson(server):
    return Class(server, 2)


@pytest.mark.parametrize(
    "typed",
    [
        "https://school.example/play",
        " School.Example/play/ ",
        "https://school.example:443/play/index.html?from=mail#top",
    ],
)
def test_a_sites_address_is_read_as_it_is_typed_or_pasted(typed):
    assert read_address(typed) == "https://school.example/play/"


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "my site",
        "javascript:alert(1)",
        "file:///site",
        "me@school.example",
        "a.example/" + "é" * 40,
    ],
)
def test_what_is_no_sites_address_is_refused(typed):
    with pytest.raises(Refusal):
        read_address(typed)


@pytest.mark.parametrize(
    ("finished_at", "brought_at", "late"), [(90, 200, False), (110, 200, True), (999, 50, False)]
)
def test_lateness_goes_by_when_the_work_was_done(finished_at, brought_at, late):
    terms = {"due": "1970-01-01", "deadline": 100, "group": None, "pupils": None}
    state = after()
    state.apply({"type": "enrol", "pupil": 9, "name": "Zed"}, 1)
    state.apply({"type": "homework", "id": "a", "unit": UNIT, "content": None, "terms": terms}, 2)
    brought = {"type": "unit_brought", "pupil": 9, "unit": UNIT, "missed": [], "solved": []}
    state.apply({**brought, "stars": 0, "finished_ms": 1000 * finished_at}, brought_at)
    zed = class_homework(state, 0)["assignments"][0]["pupils"][-1]
    assert (zed["status"], zed["at_home"], zed["late"]) == ("done", True, late)


@pytest.mark.slow
def test_a_file_counts_once_through_a_double_tap_a_restart_and_a_later_file(own_server):
    lesson = Class(own_server, 2)
    path = f"/site/units/{UNIT}"
    assert lesson.teach(path) == {"site": None, "url": None, "qr": None}
    assert lesson.ask("/site", lesson.tokens[ADA], {"address": "a.example"}).status_code == 403
    lesson.teach("/site", {"address": "school.example/play"})
    set_homework(lesson, "unit")
    both = at_once(lambda body: bring(lesson, ADA, body), [progress()] * 2)
    assert sorted(both, key=len) == [{}, {UNIT: True}]
    own_server.kill()
    own_server.start()

    assert lesson.teach(path)["url"] == f"https://school.example/play/course/{UNIT}/"
    assert bring(lesson, ADA, progress()) == {}
    assert course(lesson)["missed"] == [CARD]
    later = progress() | {"stars": {UNIT: 2, "equals": 1}}
    assert bring(lesson, ADA, later) == {"equals": False}
    assert first_tries(lesson) == len(finished_go()[1].judgements)
    assert [one["misreading"] for one in lesson.me(ADA)["misreadings"]] == [MISREADING]
    assert statuses(lesson, "unit") == ["done", "not_started"]
    assert own(lesson, ADA)["unit"]["at_home"]
    for listed in (
        lesson.me(ADA)["units"],
        lesson.teach("/course")["pupils"][0]["units"],
        lesson.teach("/pupil-pages")["pupils"][0]["course"],
    ):
        assert [one["at_home"] for one in listed[:3]] == ["started", "done", None]
    exported = lesson.ask("/report.csv?rows=pupils", lesson.key).content.decode("utf-8-sig")
    rows = csv.DictReader(io.StringIO(exported))
    assert [row["Units done at home"] for row in rows] == ["More, less and different", ""]
    assert lesson.teach("/dashboard")["lesson_began"] is None

    set_homework(lesson, "unit", id="again")
    assert own(lesson, ADA)["again"]["at_home"]


@pytest.mark.slow
def test_an_old_file_takes_nothing_away(lesson):
    attempt, sat = finished_go()
    set_homework(lesson, "unit")
    send(lesson, ADA, attempt, sat.to_json())
    assert [note(lesson, "practised"), note(lesson, "cleared")] == ["practised", "cleared"]
    assert bring(lesson, ADA, progress(stars=0)) == {UNIT: True}
    assert course(lesson)["stars"] == {UNIT: 3}
    assert [one["stage"] for one in lesson.teach("/misreadings")["pupils"][0]["findings"]] == [
        "cleared"
    ]
    assert not own(lesson, ADA)["unit"]["at_home"]


@pytest.mark.slow
def test_homework_needs_a_go_that_got_to_its_end_and_has_not_counted_before(lesson):
    set_homework(lesson, "unit")
    assert bring(lesson, ADA, progress(stars=0, finished={})) == {UNIT: False}
    assert statuses(lesson, "unit")[0] == "started"
    bring(lesson, ADA, progress(stars=0))
    set_homework(lesson, "unit", id="again")
    assert bring(lesson, ADA, progress(stars=1)) == {UNIT: False}
    assert [statuses(lesson, id)[0] for id in ("unit", "again")] == ["done", "started"]
    bring(lesson, ADA, progress(stars=1, at=LAST_WEEK + 1))
    assert statuses(lesson, "again")[0] == "done"


@pytest.mark.slow
def test_only_the_teacher_is_told_that_two_pupils_brought_the_same_file(lesson):
    def flags():
        return [one["same_file"] for one in lesson.teach("/homework")["assignments"][0]["pupils"]]

    set_homework(lesson, "unit")
    bring(lesson, ADA, progress())
    bring(lesson, BEN, progress(at=LAST_WEEK + 1))
    assert flags() == [[], []]
    bring(lesson, BEN, progress())
    assert flags() == [[BEN], [ADA]]
    assert lesson.teach("/course")["pupils"][0]["same_file"] == {UNIT: [BEN]}
    assert BEN not in str(lesson.me(ADA))
    lesson.teach(f"/pupils/{lesson.number_of(BEN)}/remove", {})
    assert flags() == [[]]


@pytest.mark.slow
def test_a_bad_file_stores_nothing_and_a_strange_check_up_loses_no_star(lesson):
    for stars in ({UNIT: 4}, {UNIT: 2, "classes": 1}):
        assert refusal(post(lesson, ADA, progress() | {"stars": stars}))[0] == 422
    assert course(lesson)["stars"] == {}
    strange = progress()
    strange["finished"][UNIT]["check_up"]["asked"][0]["code"] += "  # hello"
    broken = progress(at=1)
    broken["finished"][UNIT]["check_up"]["asked"][0]["code"] = "return ("
    for body in (strange, broken):
        added = post(lesson, ADA, body).json()["added"]
        assert added == [{"unit": UNIT, "finished": True, "unread": True}]
    assert (course(lesson)["stars"], first_tries(lesson)) == ({UNIT: 2}, 0)
