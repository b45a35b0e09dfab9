"""Leaving, removing, bots that stand in, and moving a seat to another device."""

import pytest

import cobblekey
from tests.server.harness import heard, people, refusal, until


def seat_of(table, number):
    return table.look(table.host_token)["seats"][number]


def notes(table):
    return [(note["seat"], note["kind"]) for note in table.look()["notes"]]


@pytest.mark.parametrize(("by_host", "why"), [(False, "left"), (True, "removed")])
def test_a_vacated_seats_token_stops_working_even_on_an_open_socket(server, by_host, why):
    table = server.table()
    with table.live(1) as socket:
        heard(socket)
        assert table.ask("/seats/1/leave", table.host_token if by_host else 1, {}).is_success
        assert heard(socket)["error"]["code"] == "token_wrong"
    assert refusal(table.ask("", 1)) == (401, "token_wrong")
    assert seat_of(table, 1)["bot"]
    assert seat_of(table, 1)["name"] is None
    assert notes(table) == [(1, why)]


def test_a_seat_left_before_play_is_open_again_and_its_old_key_gets_a_new_token(server):
    table = server.table(seats=[*people(1), {}, {}])
    token = table.join("Bo", key="one").json()["token"]
    table.ask("/seats/1/leave", token, {})
    assert seat_of(table, 1)["open"]
    assert table.join("Bo", key="one").json()["token"] != token
    assert refusal(table.ask("", token)) == (401, "token_wrong")


@pytest.mark.parametrize("route", ["leave", "bot", "ticket"])
def test_only_the_host_changes_another_players_seat(server, route):
    table, body = server.table(), {"level": "greedy"} if route == "bot" else {}
    assert refusal(table.ask(f"/seats/1/{route}", 0, body)) == (403, "host_only")
    assert refusal(table.ask(f"/seats/1/{route}", None, body)) == (401, "token_needed")
    for number in (2, -1):
        assert table.ask(f"/seats/{number}/{route}", table.host_token, body).status_code == 422


def test_the_game_stops_when_the_last_person_leaves_or_the_last_to_object_does(server):
    alone = server.table(seats=[*people(1), {"bot": "greedy"}])
    alone.ask("/seats/0/leave", 0, {})
    pair = server.table()
    pair.ask("/stop", 0, {"agree": True})
    pair.ask("/seats/1/leave", 1, {})
    assert alone.look()["view"]["ending"] == pair.look()["view"]["ending"] == "stopped"


def test_a_bot_stands_in_for_an_absent_player_who_can_take_the_seat_back(server):
    table = server.plant(cobblekey.new_game("codinca", players=2, seed=1, first=1))
    table.ask("/seats/1/bot", table.host_token, {"level": "greedy"})
    until(lambda: table.look()["to_move"] == 0)
    assert seat_of(table, 1)["away"]
    assert refusal(table.ask("/stop", 1, {"agree": True})) == (403, "seat_has_bot")
    table.ask("/seats/1/bot", 1, {"level": None})
    while table.look()["to_move"] == 0:
        table.play_any()
    assert table.look(1)["legal"]
    assert notes(table) == [(1, "stand_in"), (1, "back")]


def test_the_host_fills_an_open_seat_with_a_bot_to_begin(server):
    table = server.table(seats=[*people(1), {}])
    table.ask("/seats/1/bot", table.host_token, {"level": "greedy"})
    assert table.look()["status"] == "playing"
    answer = table.ask("/seats/1/bot", table.host_token, {"level": None})
    assert refusal(answer) == (409, "seat_has_no_person")


@pytest.mark.parametrize("private", [False, True])
def test_a_ticket_moves_a_seat_once(server, private):
    table = server.table("cobble", private=private)
    hand = table.look(1)["view"]["hand"]
    ticket = table.ask("/seats/1/ticket", table.host_token, {}).json()["ticket"]
    assert table.ask("", ticket).status_code in (401, 404)

    def claim(key):
        return table.ask("/claim", None, {"ticket": ticket}, {"Idempotency-Key": key})

    moved = claim("new device").json()
    assert claim("new device").json() == moved
    assert refusal(claim("a third device")) == (403, "ticket_spent")
    assert table.look(moved["token"])["view"]["hand"] == hand
    assert seat_of(table, 1)["name"] == "Bashir"
    assert table.ask("", 1).status_code in (401, 404)


def test_seats_are_the_same_after_a_restart(own_server):
    table = own_server.table("league", people(4))
    table.ask("/seats/1/leave", 1, {})
    ticket = table.ask("/seats/2/ticket", 2, {}).json()["ticket"]
    before = table.look(0)["seats"], table.look(0)["notes"]
    own_server.restart()
    assert (table.look(0)["seats"], table.look(0)["notes"]) == before
    assert table.ask("/claim", None, {"ticket": ticket}).json()["seat"] == 2
