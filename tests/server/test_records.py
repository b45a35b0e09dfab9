"""A finished game: its record, its replay and a rematch."""

import pytest

import cobblekey
from cobblekey.games import GAMES
from tests.server.harness import Table, at_once, people, refusal, sql


def finished(server, game, moves=5, **more):
    table = server.table(game, people(GAMES[game].player_counts[0]), **more)
    for _ in range(moves):
        table.play_any()
    for seat in range(len(table.tokens)):
        table.ask("/stop", seat, {"agree": True})
    return table


@pytest.mark.parametrize("route", ["/record", "/replay"])
def test_nothing_is_given_away_until_the_game_is_over(server, route):
    table = server.table("cobble")
    for who in (None, 0, table.host_token):
        assert refusal(table.ask(route, who)) == (409, "game_not_over")


@pytest.mark.parametrize("game", GAMES)
def test_a_record_is_downloaded_and_opened_again_with_every_hand_shown(server, game):
    table = finished(server, game)
    download = table.ask("/record")
    assert download.headers["content-disposition"].endswith(f'"{game}-{table.code}.json"')
    assert "Ada" not in download.text
    made = server.http.post("/api/records", json={"record": download.json()})
    opened = Table(server, made.json()["code"], None, [])
    assert opened.look()["view"] == table.look()["view"]
    assert refusal(opened.join("Bo")) == (409, "table_full")
    record = download.json()
    middle = cobblekey.from_record(record | {"moves": record["moves"][:2], "outcome": None})
    shown = opened.ask("/replay?move=2").json()
    assert shown["moves"] == 5
    assert shown["view"]["log"] == middle.view(None).to_json()["log"]
    secret = "keys" if game == "codinca" else "hand"
    for seat, hidden in enumerate(shown["hands"]):
        assert hidden[secret] == middle.view(seat).to_json()[secret]
    assert opened.ask("/replay?move=6").status_code == 422


def test_a_damaged_record_is_refused_with_its_move(server):
    record = finished(server, "codinca").ask("/record").json()
    record["moves"][1]["move"] = "flip z9"
    answer = server.http.post("/api/records", json={"record": record})
    assert refusal(answer) == (422, "record_move")
    assert answer.json()["error"]["facts"]["number"] == 2


def test_a_rematch_is_one_table_however_often_it_is_asked_for(own_server):
    table = finished(own_server, "cobble", options={"asterisk_returns": True}, help="read")
    codes = at_once(lambda _: table.ask("/rematch", 0, {}).json()["code"], range(6))
    assert set(codes) == {table.look(1)["rematch"]}
    assert sql(own_server, "SELECT count(*) FROM tables") == [(2,)]
    again = Table(own_server, codes[0], table.host_token, table.tokens)
    assert [seat["awaited"] for seat in again.look(0)["seats"]] == [False, True]
    assert again.look(0)["view"] is None
    own_server.restart()
    assert table.look()["is_over"]
    assert table.ask("/rematch", 1, {}).json()["code"] == again.code
    body = again.look(1)
    assert (body["status"], body["help"]) == ("playing", "read")
    assert body["options"]["asterisk_returns"]


def test_whoever_asks_for_a_rematch_has_their_seat_back_from_a_stand_in(server):
    table = server.table(seats=[{"name": name} for name in ("Ada", "Bashir", "Chen")])
    for seat in (0, 1):
        table.ask(f"/seats/{seat}/bot", seat, {"level": "easy"})
    assert table.ask("/stop", 2, {"agree": True}).json()["is_over"]
    code = table.ask("/rematch", 0, {}).json()["code"]

    def bots():
        return [seat["bot"] for seat in server.http.get(f"/api/tables/{code}").json()["seats"]]

    assert bots() == [None, "easy", None]
    table.ask("/rematch", 1, {})
    assert bots() == [None, None, None]
