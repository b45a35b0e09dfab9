import random

import pytest

import cobblekey
from cobblekey.games import GAMES
from tests.server.harness import at_once, people, refusal
from tests.server.positions import RIGHT_PLAY, WRONG_PLAY, cobble


@pytest.mark.parametrize("game", GAMES)
def test_the_server_plays_the_same_game_as_the_library(server, game):
    state, rng = cobblekey.new_game(game, seed=3), random.Random(1)
    table, versions = server.plant(state), []
    while not state.is_over and len(versions) < 25:
        seat = state.to_move
        body, legal = table.look(seat), [str(move) for move in state.legal_moves()]
        assert (body["legal"], body["legal_complete"]) == (legal[:2000], len(legal) <= 2000)
        assert table.look((seat + 1) % state.players)["legal"] == table.look()["legal"] == []
        move = rng.choice(legal)
        state, after = state.play(move), table.play(seat, move, body["version"])
        assert after == table.look(seat)
        assert after["view"] == state.view(seat).to_json()
        assert (after["to_move"], after["scores"]) == (state.to_move, list(state.scores))
        versions.append(after["version"])
    assert versions == sorted(set(versions))


def test_the_list_of_moves_can_be_left_out(server):
    table = server.plant(cobble())
    assert "legal" not in table.ask("?legal=0", 0).json()
    moved = table.ask("/moves?legal=0", 0, {"version": 1, "move": RIGHT_PLAY}).json()
    assert (moved["version"], "legal" in moved) == (2, False)


def test_only_the_seat_to_move_may_move(server):
    table = server.plant(cobble())
    assert refusal(table.send(None, "pass")) == (401, "token_needed")
    assert refusal(table.send("guess", "pass", 1)) == (401, "token_wrong")
    assert refusal(table.ask("", server.table().tokens[0])) == (401, "token_wrong")
    assert refusal(table.send(table.host_token, "pass")) == (403, "host_has_no_seat")
    assert refusal(table.send(1, "pass")) == (403, "seat_not_to_move")
    assert table.look()["version"] == 1


@pytest.mark.parametrize("move", [WRONG_PLAY, "dance", "", "accept"])
def test_an_illegal_move_is_refused_in_the_words_of_the_rules(server, move):
    table = server.plant(cobble())
    with pytest.raises(cobblekey.IllegalMove) as raised:
        cobble().play(move)
    answer = table.send(0, move)
    assert refusal(answer) == (422, raised.value.code)
    assert answer.json()["error"]["message"] == str(raised.value)
    assert table.look()["version"] == 1


@pytest.mark.parametrize("version", [1, -1, 99])
def test_a_stale_move_gets_the_reason_and_the_fresh_table(server, version):
    table = server.plant(cobble())
    table.play(0, "pass")
    answer = table.send(1, "pass", version)
    assert refusal(answer) == (409, "stale_version")
    assert answer.json()["table"] == table.look(1)


def test_a_move_sent_many_times_is_applied_once(server):
    table = server.plant(cobble())
    answers = at_once(lambda _: table.send(0, RIGHT_PLAY, 1), range(10))
    refused = [refusal(answer) for answer in answers if answer.status_code != 200]
    assert refused == [(409, "already_applied")] * 9
    assert table.look()["version"] == 2
    table.play_any()
    assert refusal(table.send(0, f" {RIGHT_PLAY.upper()} ", 1)) == (409, "already_applied")
    assert refusal(table.send(0, "pass", 1)) == (409, "stale_version")


def test_the_game_stops_when_every_person_agrees(server):
    table = server.plant(cobble(3), [*people(2), {"bot": "random"}])

    def vote(who, agree):
        return table.ask("/stop", who, {"agree": agree})

    assert refusal(vote(None, True)) == (401, "token_needed")
    assert vote(0, True).json() == vote(0, True).json()
    assert table.look()["stop_votes"] == [0]
    assert vote(0, False).json()["stop_votes"] == []
    assert vote(1, True).json()["status"] == "playing"
    over = vote(0, True).json()
    assert (over["status"], over["is_over"], over["legal"]) == ("over", True, [])
    assert over["view"]["ending"] == "stopped"
    assert refusal(table.send(0, "pass")) == (422, "game_over")
    assert refusal(vote(1, False)) == (422, "game_over")


@pytest.mark.parametrize("game", GAMES)
def test_the_guide_serves_a_seat_from_its_own_view(server, game):
    state = cobblekey.new_game(game, seed=3)
    table, view = server.plant(state), state.view(state.to_move)
    answer = table.ask("/guide", view.seat, {"draft": []})
    assert answer.json() == {"version": 1, **view.rules.guide(view.observation, [])}
    assert refusal(table.ask("/guide", view.seat, {"draft": ["?"]}))[0] == 422
    waiting = state.view((view.seat + 1) % state.players)
    planned = table.ask("/guide", waiting.seat, {"draft": []})
    if game == "codinca":
        assert refusal(planned) == (422, "codinca_not_your_turn")
    else:
        assert planned.json() == {"version": 1, **view.rules.guide(waiting.observation, [])}
    assert refusal(table.ask("/guide", None, {"draft": []}))[0] == 401
