"""Nim on a real server, which knows of it only through the registries."""

import json

import pytest

import cobblekey
from cobblekey.core.messages import languages
from tests.games.playing import check_type
from tests.server.harness import heard, people, refusal, until
from tests.toy_game.json_types import NimView

PERSON_AND_BOT = [*people(1), {"bot": "random"}]


@pytest.fixture
def nim_server(start_server, nim_environment):
    return start_server(**nim_environment)


def wait_for_turn(table):
    """Seat 0's table, once that seat is to move or the game is over."""

    def ready():
        body = table.look(0)
        return body if body["is_over"] or body["to_move"] == 0 else None

    return until(ready)


def play_to_the_end(table):
    while not (body := wait_for_turn(table))["is_over"]:
        table.play(0, body["legal"][0], body["version"])
    assert body["view"]["ending"] == "last_stone"
    return body


def test_a_game_against_a_bot_survives_a_restart_and_replays(nim, nim_server):
    table = nim_server.table("nim", PERSON_AND_BOT)
    table.play(0, wait_for_turn(table)["legal"][0])
    before = wait_for_turn(table)
    assert table.ask("/guide", 0, {"draft": []}).json()["steps"] == before["legal"]
    assert refusal(table.send(0, "take 1 from 4")) == (422, "nim_no_heap")
    nim_server.restart()
    assert table.look(0) == before
    last = play_to_the_end(table)["view"]

    record = table.ask("/record", 0).json()
    assert cobblekey.from_record(record).view(0).to_json() == last
    code = nim_server.http.post("/api/records", json={"record": record}).json()["code"]
    for move, heaps in [(0, [5, 7, 9]), (len(record["moves"]), [0, 0, 0])]:
        frame = nim_server.http.get(f"/api/tables/{code}/replay?move={move}").json()
        assert (frame["view"]["heaps"], frame["hands"]) == (heaps, [{}, {}])


def test_a_whole_game_goes_over_the_socket(nim_server):
    table = nim_server.table("nim", PERSON_AND_BOT)
    log = []
    answered = None
    with table.live(0) as socket:
        while True:
            body = heard(socket)["table"]
            view = body["view"]
            check_type(NimView, view)
            log += view["log"]
            if body["is_over"]:
                break
            if body["to_move"] == 0 and body["version"] != answered:
                answered = body["version"]
                heap = next(number for number, size in enumerate(view["heaps"], 1) if size)
                socket.send(json.dumps({"version": answered, "move": f"take 1 from {heap}"}))
    assert view["heaps"] == [0, 0, 0]
    assert log == table.look(0)["view"]["log"]


def test_the_random_bot_stands_in_for_a_player_who_leaves(nim_server):
    table = nim_server.table("nim")
    assert table.ask("/seats/1/leave", 1, {}).is_success
    last = play_to_the_end(table)
    assert last["seats"][1]["bot"] == "random"
    assert last["view"]["taken"][1] > 0


def test_the_schema_and_the_pages_include_it(nim_server):
    http = nim_server.http
    schemas = http.get("/openapi.json").json()["components"]["schemas"]
    assert {"$ref": "#/components/schemas/NimView"} in schemas["GameView"]["anyOf"]
    assert {"$ref": "#/components/schemas/NimGuide"} in schemas["GameGuide"]["anyOf"]
    listed = {game["game"]: game for game in http.get("/api/games").json()["games"]}
    assert listed["nim"]["bots"] == ["random"]

    code = http.post("/api/classes", json={"name": "Year 8"}).json()["code"]
    paths = ["/", "/new", "/new?game=nim", "/print", "/print?game=nim", "/learn", f"/teach/{code}"]
    for language in languages():
        pages = {path: http.get(path, headers={"Accept-Language": language}) for path in paths}
        assert {path: page.status_code for path, page in pages.items()} == dict.fromkeys(paths, 200)
        assert 'data-game="nim"' in pages["/"].text
        assert 'value="nim" checked' in pages["/new?game=nim"].text
        assert 'value="nim"' not in pages["/print?game=nim"].text
        assert "/tutorial/nim" not in pages["/learn"].text


def test_the_optional_parts_that_it_lacks_refuse_it(nim_server):
    http = nim_server.http
    table = nim_server.table("nim", PERSON_AND_BOT)
    wait_for_turn(table)
    answers = {
        "print": http.post("/api/print", json={"game": "nim"}),
        "worksheets": http.post("/api/print/worksheets", json={"game": "nim"}),
        "tutorial": http.get("/api/tutorials/nim"),
        "hint": table.ask("/hint", 0, {"step": 1}),
    }
    play_to_the_end(table)
    answers["review"] = table.ask("/review", 0)
    assert {part: refusal(answer) for part, answer in answers.items()} == {
        "print": (422, "print_no_layout"),
        "worksheets": (422, "not_choice"),
        "tutorial": (422, "no_tutorial"),
        "hint": (422, "no_adviser"),
        "review": (422, "no_adviser"),
    }
    assert http.get("/tutorial/nim").status_code == 404
    assert http.get("/rules/nim").status_code == 404
