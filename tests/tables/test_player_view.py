"""What each caller is told of a table."""

import json
import random

import pytest

import cobblekey
from cobblekey.games import GAMES
from cobblekey.tables import player_view
from cobblekey.tables.errors import Conflict
from cobblekey.tables.metadata import Seat
from cobblekey.tables.player_view import Instant, table_body, table_message
from cobblekey.tables.snapshot import Caller
from tests.server.positions import RIGHT_PLAY, cobble
from tests.tables.machine import HOST, Machine, person

NOW = Instant(0, 0)


@pytest.mark.parametrize("caller", [Caller(0), Caller(), HOST])
@pytest.mark.parametrize("game", GAMES)
def test_hidden_cards_change_nothing_that_a_caller_is_sent(game, caller):
    view = cobblekey.new_game(game, seed=1).view(caller.seat)
    one, other = (Machine(view.sample(random.Random(seed))).current for seed in (1, 2))
    assert one.state != other.state
    assert table_body(one, caller, NOW) == table_body(other, caller, NOW)
    assert table_message(one, caller, NOW) == table_message(other, caller, NOW)
    assert player_view.legal_moves(one, caller) == player_view.legal_moves(other, caller)


@pytest.mark.parametrize("game", GAMES)
def test_a_sockets_messages_add_up_to_the_body_of_a_request(game):
    table, bot = Machine(cobblekey.new_game(game, seed=2)), cobblekey.bot("greedy", seed=1)
    log = table_message(table.current, Caller(0), NOW)["table"]["view"]["log"]
    for _ in range(8):
        known = table.current.state
        table.move(known.to_move, str(bot.choose(known.view(known.to_move))))
        message = json.loads(json.dumps(table_message(table.current, Caller(0), NOW, known)))
        assert message["type"] == "change"
        log += message["table"]["view"]["log"]
    body = json.loads(json.dumps(table.body(0)))
    material = body["view"]["material"]
    message["table"]["view"] |= {"log": log, "material": material}
    assert message["table"] == body


def test_a_waiting_table_shows_no_card_and_a_spectator_no_name():
    table = Machine(cobble(), [person(0), Seat()])
    assert (table.body(0)["view"], table.body(0)["to_move"]) == (None, None)
    assert [seat["name"] for seat in table.body(0)["seats"]] == ["Player 0", None]
    assert [seat["name"] for seat in table.body(None)["seats"]] == [None, None]


def test_a_shared_device_is_not_timed_while_others_answer():
    seats = [person(0), person(1), person(2, shared=True)]
    table = Machine(cobble(3, referee="challenge"), seats, answer_seconds=10)
    table.move(0, RIGHT_PLAY)
    assert [table.body(seat, seconds=4)["answer_within"] for seat in range(3)] == [6, 6, None]


def test_the_record_is_kept_back_until_the_game_is_over():
    with pytest.raises(Conflict):
        player_view.record(Machine(cobble()).current)
    assert player_view.record(Machine(cobble().stop()).current)["outcome"]["ending"] == "stopped"
