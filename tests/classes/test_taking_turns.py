"""With ``fair_start``, a class's pupils take turns to start."""

import pytest

from tests.classes.client import LEAGUE, Class

FAIR = {"options": {"fair_start": True}}


def view_at(server, place, token):
    headers = {"Authorization": f"Bearer {token}"}
    return server.http.get(f"/api/tables/{place['code']}", headers=headers).json()["view"]


def starters(lesson, plan):
    """Start a round, and name the pupils whose side goes first. A bot may have moved already."""
    lesson.teach("/round", plan | FAIR)
    found = set()
    for name, token in lesson.tokens.items():
        view = view_at(lesson.server, lesson.me(name)["table"], token)
        first = view["log"][0]["seat"] if view["log"] else view["to_move"]
        if any({first, view["seat"]} <= set(team) for team in view["teams"]):
            found.add(name)
    return found


def test_each_pupil_starts_once_before_anyone_starts_again(server):
    lesson = Class(server, pupils=3)
    plan = {"game": "cobble", "players": 3}
    order = [starters(lesson, plan) for _ in range(3)]
    assert set.union(*order) == set(lesson.tokens)
    assert [starters(lesson, plan) for _ in range(3)] == order


@pytest.mark.parametrize(("game", "players", "sides"), [("league", 4, 2), ("league", 6, 3)])
def test_bots_take_their_turns_too(server, game, players, sides):
    lesson = Class(server, pupils=1)
    plan = {"game": game, "players": players}
    started = [bool(starters(lesson, plan)) for _ in range(2 * sides)]
    assert started == ([True] + [False] * (sides - 1)) * 2


def test_a_latecomer_at_a_new_table_is_told_their_own_seat(server):
    lesson = Class(server, pupils=4)
    lesson.teach("/round", LEAGUE | FAIR)
    token = lesson.join("Late").json()["token"]
    place = lesson.me("Late")["table"]
    assert view_at(server, place, token)["seat"] == place["seat"]


def test_a_game_ended_with_only_starting_points_counts_for_nothing(server):
    lesson = Class(server, pupils=4)
    [table] = lesson.teach("/round", LEAGUE | FAIR)["round"]["tables"]
    assert any(seat["score"] for seat in table["seats"])
    assert lesson.teach("/round", LEAGUE)["standings"] == []
    assert lesson.teach("/club")["standings"]["league"] == []


def test_a_request_that_does_not_name_it_gets_no_points(server):
    [table] = Class(server, pupils=4).teach("/round", LEAGUE)["round"]["tables"]
    assert not any(seat["score"] for seat in table["seats"])
