import json
import random

import pytest

import cobblekey
from cobblekey.games import GAMES
from tests.server.harness import heard, send_live
from tests.server.positions import cobble, league

TABLE = "/api/tables/{code}"
# These change the table, so each is sent once, at the end.
LAST = {
    "/reactions": {"reaction": "nice"},
    "/take-back/answer": {"agree": False},
    "/seats/{seat}/bot": {"level": None},
    "/seats/{seat}/ticket": {},
    "/stop": {"agree": True},
    "/seats/{seat}/leave": {},
}


def harmless(version):
    return [
        *((path, None) for path in ("", "/cards", "/invite", "/record", "/replay", "/review")),
        ("/guide", {"draft": []}),
        ("/trace", {"action": "C1", "cards": ["b1"]}),
        ("/moves", {"version": 0, "move": "pass"}),
        ("/moves", {"version": version, "move": "lay 9,9=b0"}),
        ("/join", {"name": "Bo"}),
        ("/claim", {"ticket": "none"}),
        ("/rematch", {}),
        ("/take-back", {"version": version}),
        ("/hint", {"step": 3}),
        ("/stop/decline", {}),
        ("/hold", {"hold": True}),
    ]


def transcript(server, state, who, moves=()):
    """All that the server sends one caller, on every route and the socket, as moves are made."""
    table, sent = server.plant(state), []

    def ask(path, body):
        answer = table.ask(path.format(seat=who or 0), who, body)
        headers = [pair for pair in answer.headers.multi_items() if pair[0] != "date"]
        # A code, a QR code or a ticket is an identifier, and so is its length once compressed.
        if path not in ("/invite", "/seats/{seat}/ticket"):
            sent.append([answer.status_code, answer.text])
        sent.append([pair for pair in headers if pair[0] != "content-length"])

    with table.live(who) as socket:
        for move in (None, *moves):
            if move:
                table.play(table.look()["to_move"], move)
            for path, body in harmless(table.look()["version"]):
                ask(path, body)
            version = table.look()["version"]
            while (news := heard(socket))["table"]["version"] < version:
                sent.append(news)
            sent.append(news)
            sent += [send_live(socket, old, "lay 9,9=b0") for old in (0, version)]
    for path, body in LAST.items():
        ask(path, body)
    return json.dumps(sent).replace(table.code, "CODE")


def test_the_transcript_covers_every_route_of_a_table(server):
    paths = server.http.get("/openapi.json").json()["paths"]
    routes = {path.removeprefix(TABLE) for path in paths if path.startswith(TABLE)}
    assert routes == {path for path, _ in harmless(1)} | LAST.keys()


@pytest.mark.parametrize("who", [0, 1, None])
@pytest.mark.parametrize("game", GAMES)
def test_the_opening_deal_of_hidden_cards_changes_no_byte(server, game, who):
    dealt = cobblekey.new_game(game, seed=5)
    twin = dealt.view(who).sample(random.Random(1))
    assert twin.record()["start"] != dealt.record()["start"]
    assert transcript(server, dealt, who) == transcript(server, twin, who)


@pytest.mark.parametrize(("who", "same"), [(0, False), (1, True), (None, True)])
def test_an_exchanged_card_is_known_only_to_its_seat(server, who, same):
    one = transcript(server, cobble(), who, ["exchange g1 number"])
    other = cobble(first_hand=["y4", "y6"], pile=["r7", "y5", "g1"])
    assert (one == transcript(server, other, who, ["exchange y6 number"])) is same


@pytest.mark.parametrize(("who", "same"), [(0, False), (2, False), (1, True), (None, True)])
def test_cards_given_and_discarded_are_known_only_to_the_team(server, who, same):
    one = league(["b0", "b1", "b2", "b3", "b4", "b5"], ["y0", "y1", "y2", "y3"])
    other = league(["b0", "y0", "y1", "y2", "y3", "b5"], ["b4", "b3", "b2", "b1"])
    first = transcript(server, one, who, ["solve C1 b0", "give b1 b2", "discard b1 r0"])
    second = transcript(server, other, who, ["solve C1 b0", "give y0 y3", "discard r4 r5"])
    assert (first == second) is same


@pytest.mark.parametrize("game", GAMES)
def test_the_seed_is_never_sent(server, game):
    state = cobblekey.new_game(game, seed=918273645546372819)
    sent = transcript(server, state, 0)
    assert state.record()["seed"] not in sent
    assert "seed" not in sent
