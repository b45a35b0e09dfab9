"""Groups: how they are suggested, seated and helped, and that no pupil is told of them."""

import json
import re

import pytest

from cobblekey.learning import lessons
from cobblekey.learning.course.units import units
from cobblekey.server.classes.grouping import seating
from cobblekey.server.classes.grouping.cards import shifted
from cobblekey.server.classes.grouping.suggestion import reason_for
from cobblekey.server.classes.tallies import Tally
from tests.classes.client import Class
from tests.classes.readers import reader, sit_check_up
from tests.server.harness import Table, heard

ROUND = {"game": "cobble", "players": 3, "unit": "if-else", "hint_steps": 2}


@pytest.mark.parametrize("count", [1, 5, 13, 30])
@pytest.mark.parametrize("seats", [2, 4])
def test_everyone_is_seated_once_with_their_group_or_spread_evenly(count, seats):
    pupils = list(range(count))
    group_of = {pupil: pupil * pupil % 7 % 3 for pupil in pupils[1:]}
    apart, mixed = seating.by_group(pupils, seats, group_of), seating.mixed(pupils, seats, group_of)
    for tables in (apart, mixed):
        assert sorted(pupil for table in tables for pupil in table.pupils) == pupils
        assert all(0 < len(table.pupils) <= seats for table in tables)
    assert all(group_of.get(pupil) == table.group for table in apart for pupil in table.pupils)
    for group in range(3):
        sizes = [sum(group_of.get(pupil) == group for pupil in table.pupils) for table in mixed]
        assert max(sizes) - min(sizes) <= 1


def test_a_shift_goes_past_the_lessons_units_and_stops_at_the_courses_ends():
    course = list(units().values())
    assert (shifted(course[2:4], -1), shifted(course[2:4], 1)) == (course[1], course[4])
    assert [shifted(course[:1], -1), shifted(course[-1:], 1), shifted([], 1)] == [None] * 3


@pytest.mark.parametrize(
    ("stages", "tally", "reason"),
    [
        ([], Tally(first_tries=3), "thin"),
        ([], Tally(first_tries=10, right_first=5), "many_wrong"),
        ([], Tally(first_tries=10, right_first=7), "steady"),
        ([], Tally(first_tries=10, right_first=10), "unchecked"),
        (["cleared"], Tally(first_tries=8, right_first=8, checked=8, checked_right=8), "secure"),
        (["found"], Tally(first_tries=8, right_first=8, checked=8, checked_right=8), "one_gap"),
        (["found", "practised"], Tally(), "misreadings"),
    ],
)
def test_the_reason_for_a_suggestion(stages, tally, reason):
    findings = [{"stage": stage, "thin": False} for stage in stages]
    assert reason_for({"guessing": False, "findings": findings}, [tally]) == reason


def grouped(server, groups):
    """A class whose pupil N is in ``groups[N]``."""
    lesson = Class(server, len(groups))
    places = [
        {"pupil": lesson.number_of(name), "group": group}
        for name, group in zip(lesson.tokens, groups, strict=True)
    ]
    lesson.teach("/groups", {"pupils": places})
    return lesson


def at_table(lesson, name, path="", body=None):
    url = f"/api/tables/{lesson.me(name)['table']['code']}{path}"
    headers = {"Authorization": f"Bearer {lesson.tokens[name]}"}
    return lesson.server.http.request("POST" if body else "GET", url, json=body, headers=headers)


def titles(lesson, name):
    return {card["title"] for card in at_table(lesson, name).json()["view"]["material"]["actions"]}


def titles_of(unit):
    return {card["title"] for card in lessons.unit_deck(units()[unit])["actions"]}


@pytest.mark.slow
def test_groups_are_suggested_by_how_pupils_read(server):
    lesson = Class(server)
    readers = {
        "Ada": lambda *asked: not reader()(*asked),
        "Ben": reader("strict-includes-equal"),
        "Cy": reader(),
    }
    for name in (*readers, "Dee"):
        lesson.join(name)
    lesson.teach("/task", {"kind": "check-up", "unit": "comparisons"})
    for name, solves in readers.items():
        sit_check_up(lesson, name, solves)
    ada, ben, cy, dee = lesson.teach("/groups/suggestion")["pupils"]
    assert (ada["group"], cy["group"], dee["group"], dee["reason"]) == (0, 2, 1, "thin")
    assert ben["group"] < 2
    assert {one["group"] for one in lesson.teach("/groups")["pupils"]} == {None}


@pytest.mark.slow
def test_each_group_has_its_own_cards_and_help_and_no_pupil_is_told(server):
    lesson = grouped(server, [0, 0, 1, 1, 2, None])
    deck = {"name": "Top group", "material": lessons.unit_deck(units()["lists"])}
    deck["material"]["name"] = deck["name"]
    stored = lesson.teach("/decks", deck)["added"]["id"]
    lesson.teach("/groups/0/settings", {"shift": -1, "help": "guided", "hint_steps": 3})
    lesson.teach("/groups/2/settings", {"deck_id": stored, "hint_steps": 0})
    lesson.teach("/seating", {"seating": "by_group"})
    board = lesson.teach("/round", ROUND | {"options": {"level": 1}})
    assert len(board["round"]["tables"]) == 4
    assert titles(lesson, "Pupil 0") == titles_of("variables")
    assert titles(lesson, "Pupil 2") <= titles_of("if-else")
    assert titles(lesson, "Pupil 4") == titles_of("lists")

    lesson.join("Late")
    lesson.teach("/groups", {"pupils": [{"pupil": lesson.number_of("Late"), "group": 0}]})
    assert lesson.me("Late")["table"]["code"] == lesson.me("Pupil 0")["table"]["code"]
    told = [lesson.teach("/dashboard"), lesson.ask().json()]
    for name, token in lesson.tokens.items():
        told += [lesson.me(name), at_table(lesson, name).json()]
        with Table(server, lesson.me(name)["table"]["code"], None, [token]).live(0) as socket:
            told.append(heard(socket))
        for path in ("/groups", "/groups/suggestion"):
            assert lesson.ask(path, token).status_code == 403
    assert not re.search("group", json.dumps(told), re.IGNORECASE)

    lesson.ask(f"/decks/{stored}", lesson.key, method="DELETE")
    assert "group C" in lesson.ask("/round", lesson.key, ROUND).json()["error"]["message"]
    assert lesson.teach("/dashboard")["round"]["running"]


@pytest.mark.slow
def test_at_a_mixed_table_each_pupil_keeps_their_own_help(server):
    lesson = grouped(server, [0, 1, 2])
    lesson.teach("/groups/0/settings", {"unit": "equals", "help": "guided", "hint_steps": 3})
    lesson.teach("/groups/2/settings", {"hint_steps": 0})
    lesson.teach("/round", ROUND)
    seen = [at_table(lesson, name).json() for name in lesson.tokens]
    assert len({table["code"] for table in seen}) == 1
    assert [table["help"] for table in seen] == ["guided", "read", "read"]
    assert titles(lesson, "Pupil 0") == titles_of("if-else")
    answers = [at_table(lesson, name, "/hint", {"step": 3}) for name in lesson.tokens]
    refusals = [answer.json().get("error", {}).get("code") for answer in answers]
    assert refusals[0] in (None, "seat_not_to_move")
    assert refusals[1:] == ["hints_stop_early", "hints_off"]


@pytest.mark.slow
def test_a_ready_lesson_seats_by_group(server):
    lesson = grouped(server, [0, 1])
    lesson.teach("/groups/1/settings", {"unit": "totals"})
    lesson.teach("/seating", {"seating": "by_group"})
    version = lesson.teach("/dashboard")["plan"]["version"]
    lesson.teach("/step", {"step": "game", "version": version})
    assert titles(lesson, "Pupil 1") == titles_of("totals") != titles(lesson, "Pupil 0")


@pytest.mark.slow
def test_two_pupils_swap_seats_once_however_often_it_is_asked(own_server):
    server = own_server
    lesson = grouped(server, [0, 0, 1, 1])
    lesson.teach("/groups/0/settings", {"help": "guided"})
    lesson.teach("/seating", {"seating": "by_group"})
    lesson.teach("/round", ROUND | {"players": 2})
    before = {name: lesson.me(name)["table"] for name in lesson.tokens}

    def swap(*names):
        pupils, tables = map(lesson.number_of, names), (before[name]["code"] for name in names)
        return lesson.ask("/swap", lesson.key, {"pupils": [*pupils], "tables": [*tables]})

    assert swap("Pupil 0", "Pupil 1").json()["error"]["code"] == "swap_same_table"
    assert [swap("Pupil 0", "Pupil 2").status_code for _ in range(2)] == [200, 200]
    server.restart()
    assert lesson.me("Pupil 0")["table"] == before["Pupil 2"]
    assert lesson.me("Pupil 2")["table"] == before["Pupil 0"]
    assert [at_table(lesson, f"Pupil {n}").json()["help"] for n in (0, 2)] == ["guided", "read"]
    headers = {"Authorization": f"Bearer {lesson.tokens['Pupil 0']}"}
    assert server.http.get(f"/api/tables/{before['Pupil 0']['code']}", headers=headers).is_error
    assert swap("Pupil 0", "Pupil 3").json()["error"]["code"] == "swap_not_seated"

    lesson.teach(f"/pupils/{lesson.number_of('Pupil 0')}/remove", {})
    lesson.join("Late")
    assert lesson.me("Late")["table"] == before["Pupil 2"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("/groups", {"pupils": [{"pupil": 0, "group": 3}]}),
        ("/groups", {"pupils": [{"pupil": 0, "group": 1}, {"pupil": 99, "group": 1}]}),
        ("/groups/3/settings", {}),
        ("/groups/0/settings", {"unit": "none"}),
        ("/groups/0/settings", {"deck_id": "class"}),
        ("/groups/0/settings", {"unit": "equals", "shift": 1}),
        ("/seating", {"seating": "by_height"}),
        ("/swap", {"pupils": [0, 1], "tables": ["A", "B"]}),
    ],
)
def test_a_bad_request_changes_nothing(server, path, body):
    lesson = Class(server, 1)
    before = lesson.teach("/groups")
    assert lesson.ask(path, lesson.key, body).is_client_error
    assert lesson.teach("/groups") == before
