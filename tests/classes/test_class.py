"""Running a class: its roll, its tables, and keeping pupils to their own things."""

import re

import pytest

from cobblekey.games import GAMES
from tests.classes.client import LEAGUE, Class
from tests.server.harness import heard, refusal, sql

PAIRS = {"game": "cobble", "players": 2}


def test_a_pupil_reaches_no_teachers_route_and_no_other_class(server):
    own, other = Class(server, 2), Class(server, 2)
    other.teach("/round", PAIRS)
    paths = server.http.get("/openapi.json").json()["paths"]
    open_to_all = {"get", "post/join", "get/me", "post/answers", "post/key"}
    routes = [
        (method, path.removeprefix("/api/classes/{code}"))
        for path, methods in paths.items()
        for method in methods
        if path.startswith("/api/classes/{code}")
    ]
    assert len(routes) > 15
    bodies = {
        "/lock": {"locked": True},
        "/round": PAIRS,
        "/task": {"kind": "quiz"},
        "/orders": {"order": "end"},
        "/trace": {"action": "C1", "cards": []},
        "/pupils/{pupil}/rename": {"name": "X"},
    }
    for method, path in routes:
        if method + path not in open_to_all and not path.startswith(
            ("/work/", "/me/", "/my-cards")
        ):
            body = bodies.get(path, {}) if method == "post" else None
            address = re.sub(r"{\w+}", "0", path.replace("{form}", "csv"))
            for token in (own.tokens["Pupil 0"], other.key, None):
                answer = own.ask(address, token, body, method)
                assert refusal(answer) == (403, "teacher_only"), path
    assert refusal(other.ask("/me", own.tokens["Pupil 0"])) == (401, "not_in_class")
    for token in (own.tokens["Pupil 0"], own.key, None):
        assert other.tables()[0].ask("", token).status_code == 404
    visitor = {"Host": "192.0.2.1"}
    assert server.http.get("/api/classes", headers=visitor).status_code == 403
    assert server.http.post(f"/api/classes/{own.code}/key", headers=visitor).status_code == 403


def test_the_teacher_renames_removes_and_locks(server):
    lesson = Class(server, 2)
    assert refusal(lesson.join("pupil 0")) == (409, "name_taken")
    lesson.teach("/round", PAIRS)
    [table] = lesson.tables()
    lesson.teach(f"/pupils/{lesson.number_of('Pupil 0')}/rename", {"name": "Ada"})
    lesson.teach(f"/pupils/{lesson.number_of('Pupil 1')}/remove", {})
    seats = table.look(lesson.key)["seats"]
    assert sorted(seat["name"] or "a bot" for seat in seats) == ["Ada", "a bot"]
    assert table.ask("", lesson.tokens["Pupil 1"]).status_code == 404
    lesson.teach("/lock", {"locked": True})
    assert refusal(lesson.join("Pupil 1")) == (403, "class_locked")


def test_a_latecomer_takes_over_from_a_bot_or_else_gets_a_table(server):
    lesson = Class(server, 3)
    lesson.teach("/round", LEAGUE)
    [table] = lesson.tables()
    lesson.join("Late")
    lesson.join("Later")
    assert lesson.me("Late")["table"]["code"] == table.code
    assert not any(seat["bot"] for seat in table.look(lesson.key)["seats"])
    assert lesson.me("Later")["table"]["code"] != table.code


def test_a_pupil_cannot_leave_stop_or_give_away_a_class_game(server):
    lesson = Class(server, 2)
    lesson.teach("/round", PAIRS)
    [table] = lesson.tables()
    for path, body in [
        ("/take-back", {"version": 1}),
        ("/stop", {"agree": True}),
        ("/seats/0/leave", {}),
        ("/seats/0/ticket", {}),
    ]:
        assert refusal(table.ask(path, 0, body)) == (403, "class_table")
    assert table.look(lesson.key)["view"]["hand"] == []


@pytest.mark.parametrize("game", GAMES)
def test_a_timed_game_ends_after_equal_turns(server, game):
    lesson = Class(server, 4)
    lesson.teach("/round", {"game": game, "players": 4, "minutes": 1e-6})
    [table] = lesson.tables()
    movers = []
    while not (body := table.look(lesson.key))["is_over"]:
        seat = body["to_move"]
        legal = table.look(seat)["legal"]
        movers += [seat] if body["view"].get("phase", "play") == "play" else []
        table.play(seat, "end" if "end" in legal else legal[0])
    assert len({movers.count(seat) for seat in range(4)}) == 1
    assert body["view"]["ending"] == "stopped"


@pytest.mark.parametrize("by_slip", [False, True])
def test_next_week_the_class_is_reopened_and_its_paused_games_go_on(own_server, by_slip):
    lesson = Class(own_server, 2)
    lesson.teach("/round", PAIRS | {"minutes": 20})
    [table] = lesson.tables()
    slips = {one["name"]: one["slip"] for one in lesson.teach("/slips", {})["slips"]}
    lesson.teach("/orders", {"order": "pause"})
    mover = table.look(lesson.key)["to_move"]
    assert refusal(table.send(mover, "pass")) == (409, "table_paused")
    hand, old_key = table.look(mover)["view"]["hand"], lesson.key
    own_server.kill()
    sql(own_server, "UPDATE class_events SET made_at = made_at - 7 * 86400")
    own_server.start()

    assert own_server.http.get("/api/classes").json()["classes"][0]["code"] == lesson.code
    lesson.key = lesson.ask("/key", None, {}).json()["key"]
    assert lesson.ask("/dashboard", old_key).status_code == 403
    assert lesson.ask().json()["readmitted"] == []
    if by_slip:
        assert refusal(lesson.join("?", slip="22222222")) == (403, "slip_wrong")
        for name, slip in slips.items():
            lesson.join(name, slip=slip.lower())
    else:
        lesson.teach("/readmit", {})
        for one in lesson.ask().json()["readmitted"]:
            lesson.join(one["name"], pupil=one["pupil"])
        assert refusal(lesson.join("?", pupil=one["pupil"])) == (409, "name_claimed")
    assert table.ask("", mover).status_code == 404
    board = lesson.teach("/orders", {"order": "resume"})
    assert (board["lessons"], round(board["round"]["seconds_left"] / 60)) == (2, 20)
    [table] = lesson.tables()
    assert table.look(mover)["view"]["hand"] == hand
    while not any(table.look(mover)["scores"]):
        mover = table.look(mover)["to_move"]
        table.play(mover, table.look(mover)["legal"][0])
    assert len(lesson.teach("/orders", {"order": "end"})["standings"]) == 2


def test_refused_plays_and_hints_count_and_show_who_is_stuck(server):
    lesson = Class(server, 4)
    lesson.teach("/round", LEAGUE | {"concepts": ["functions"]})
    [table] = lesson.tables()
    body = table.look(table.look(lesson.key)["to_move"])
    seat, view = body["seat"], body["view"]
    plays = [f"solve {card} {held}" for card in view["community"] for held in view["hand"]]
    for _ in range(3):
        table.send(seat, next(play for play in plays if play not in body["legal"]))
    [shown] = lesson.teach("/dashboard")["round"]["tables"]
    assert [one["stuck"] for one in shown["seats"] if one["stuck"]] == ["refused"]
    for step in (1, 2):
        table.ask("/hint", seat, {"step": step})
    table.play(seat, body["legal"][0])
    [tally] = [
        one["concepts"]["functions"] for one in lesson.teach("/report")["pupils"] if one["concepts"]
    ]
    solved = body["legal"][0] != "pass"
    counts = [tally[name] for name in ("tries", "first_tries", "right_first", "hints", "thin")]
    assert counts == [3 + solved, 1, 0, solved, True]


def test_later_rounds_seat_pupils_by_their_standings(server):
    lesson = Class(server, 4)
    lesson.teach("/round", {"game": "league", "players": 4})
    [table] = lesson.tables()
    while not any((body := table.look(lesson.key))["scores"]):
        table.play(body["to_move"], table.look(body["to_move"])["legal"][0])
    board = lesson.teach("/round", PAIRS | {"by_standings": True})
    winners = {row["pupil"] for row in board["standings"] if row["wins"]}
    assert {seat["pupil"] for seat in board["round"]["tables"][0]["seats"]} == winners


def test_deleting_a_class_leaves_nothing_of_it_in_the_database_file(own_server):
    lesson = Class(own_server, name="Zebra class")
    for name in ("Zebedee", "Zebulon"):
        lesson.join(name)
    lesson.teach("/round", PAIRS)
    [table] = lesson.tables()
    with table.live(0) as socket:
        assert lesson.ask("", lesson.key, method="DELETE").is_success
        while (message := heard(socket))["type"] in ("table", "change"):
            pass
        assert message["error"]["code"] == "no_such_table"
    assert lesson.ask().status_code == table.ask("", 0).status_code == 404
    for file in own_server.database.parent.glob("games.db*"):
        assert file.suffix == ".lock" or b"Zeb" not in file.read_bytes()
