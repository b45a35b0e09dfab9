"""Taking a turn back by consent."""

import pytest

import cobblekey
from tests.server.harness import people, refusal, until

ANY = {"kind": "data", "points": 1, "code": "return len(cards) > 0"}
COBBLE = {
    "game": "cobble",
    "to_move": 0,
    "scores": [0, 0],
    "actions": {"D": ANY},
    "table": {"0,0": "D", "1,0": "b3"},
    "hands": [["g1", "g2"], ["r0", "r1"]],
    "number_pile": ["y1", "y2"],
    "action_pile": [],
}
LEAGUE = {
    "game": "league",
    "to_move": 0,
    "scores": [0, 0, 0, 0],
    "actions": {"D": ANY, "E": ANY, "F": ANY},
    "own": [[], [], [], []],
    "community": ["D", "E"],
    "hands": [["g1", "g2"], ["r0"], ["r1"], ["r2"]],
    "number_pile": [],
    "action_pile": [],
}
CODINCA = {
    "game": "codinca",
    "to_move": 0,
    "board": ["EfAA", "Eafw", "aewF", "WWeF"],
    "elements": ["earth", "fire"],
    "keys": [["line:GGSS"], ["corners:SSSS"]],
    "spirits": [["T1"], ["T2"]],
    "traps": {"T1": ["G...", "....", "....", "...S"], "T2": ["S...", "....", "....", "...G"]},
}


def ask(table, seat):
    return table.ask("/take-back", seat, {"version": table.look()["version"]})


def answer(table, seat, agree):
    return table.ask("/take-back/answer", seat, {"agree": agree})


def played(server, position, *moves, seats=None, **options):
    table = server.plant(cobblekey.from_position(position, **options), seats)
    for move in moves:
        table.play(table.look()["to_move"], move)
    return table


def test_a_turn_is_undone_when_everyone_agrees_and_the_version_still_grows(own_server):
    table = played(own_server, CODINCA)
    before = table.look(0)
    for seat, move in [(0, "flip a4"), (0, "flip b4"), (0, "end"), (1, "flip d1")]:
        table.play(seat, move)
    assert ask(table, 0).json()["take_back"] == {"seat": 0, "agreed": [0]}
    after = answer(table, 1, True).json()
    assert after["version"] == before["version"] + 6
    assert after["notes"] == [{"at": 0, "seat": 0, "kind": "took_back"}]
    assert table.look(0)["view"] == before["view"]
    moved = table.play(0, "flip a3")
    own_server.restart()
    assert table.look(0) == moved


@pytest.mark.parametrize(
    ("position", "moves", "options"),
    [
        (COBBLE, ["lay 2,0=g1", "draw 2 0"], {}),
        (COBBLE, ["exchange g1 number"], {}),
        (COBBLE, ["pass", "lay 2,0=r0"], {}),
        (COBBLE, ["lay 2,0=g1", "challenge"], {"referee": "challenge"}),
        (LEAGUE | {"number_pile": ["y1"]}, ["solve D g1"], {}),
        (LEAGUE | {"action_pile": ["F"]}, ["solve D g1"], {}),
        (CODINCA, ["trap T1 south"], {"blind_traps": True}),
        (CODINCA, ["flip a4", "flip b4", "end", "trap T2 south"], {}),
    ],
)
def test_a_take_back_is_refused_once_anything_hidden_has_been_seen(
    server, position, moves, options
):
    table = played(server, position, *moves, **options)
    assert refusal(ask(table, 0)) == (422, "take_back_seen")


def test_a_play_can_be_taken_back_before_its_draw(server):
    table = played(server, COBBLE, "lay 2,0=g1")
    assert refusal(ask(table, 1)) == (422, "take_back_nothing")
    ask(table, 0)
    assert answer(table, 1, True).json()["scores"] == [0, 0]


@pytest.mark.parametrize("by_playing_on", [False, True])
def test_a_no_ends_the_request(server, by_playing_on):
    table = played(server, COBBLE, "pass")
    ask(table, 0)
    table.play(1, "pass") if by_playing_on else answer(table, 1, False)
    after = answer(table, 1, True).json()
    assert after["take_back"] is None
    assert after["view"]["log"][0]["verb"] == "pass"


def test_bots_agree_and_a_request_sent_twice_undoes_one_turn(server):
    position = CODINCA | {"spirits": [[], []]}
    table = played(server, position, "flip a4", "flip b4", seats=[*people(1), {"bot": "random"}])
    until(lambda: table.look()["to_move"] == 0)
    body = {"version": table.look()["version"]}
    assert table.ask("/take-back", 0, body).json()["view"]["log"] == []
    assert refusal(table.ask("/take-back", 0, body)) == (409, "stale_version")
