"""Moves, votes and seats, as pure commands on snapshots."""

import random
from contextlib import suppress

import pytest

import cobblekey
from cobblekey import CobblekeyError
from cobblekey.games import GAMES
from cobblekey.tables import commands, seats, timer, votes
from cobblekey.tables.commands import PendingChange
from cobblekey.tables.metadata import Seat
from cobblekey.tables.snapshot import Caller
from cobblekey.tables.tokens import TokenRequest
from tests.server.positions import RIGHT_PLAY, WRONG_PLAY, cobble
from tests.tables.machine import HOST, Machine, person


def refused(action, *arguments):
    with pytest.raises(CobblekeyError) as caught:
        action(*arguments)
    return caught.value.code


def test_a_move_is_stored_with_its_step_and_as_it_was_sent():
    assert Machine(cobble()).move(0, " LAY  -1,0=G1") == {
        "type": "move",
        "steps": [{"seat": 0, "move": RIGHT_PLAY, "points": 3}],
        "sent": {"seat": 0, "version": 1, "notation": RIGHT_PLAY},
    }


def test_a_repeated_a_stale_and_another_seats_move_are_told_apart():
    table = Machine(cobble())
    assert refused(table.move, 1, "pass") == "seat_not_to_move"
    table.move(0, "pass")
    assert refused(table.move, 0, "pass", 1) == "already_applied"
    assert refused(table.move, 1, "pass", 1) == "stale_version"
    assert table.current.version == 2


def test_seats_answer_in_any_order_and_the_game_takes_them_in_turn():
    table = Machine(cobble(3, referee="challenge"))
    table.move(0, RIGHT_PLAY)
    assert table.move(2, "accept", 2).keys() == {"type", "seats", "sent"}
    assert table.current.answering == (1,)
    assert refused(table.move, 2, "challenge") == "already_answered"
    assert [step["seat"] for step in table.move(1, "accept", 2)["steps"]] == [1, 2]
    assert table.current.state.scores == (3, 0, 0)


def test_a_challenge_counts_earlier_silence_as_acceptance():
    table = Machine(cobble(3, referee="challenge"))
    table.move(0, WRONG_PLAY)
    steps = table.move(2, "challenge")["steps"]
    assert [(step["seat"], step["move"]) for step in steps] == [(1, "accept"), (2, "challenge")]
    assert table.current.state.scores == (0, 0, 0)


def test_a_game_stops_when_every_person_agrees():
    table = Machine(cobble(3), [person(0), person(1), Seat(bot="easy")])
    assert "outcome" not in table.run(votes.vote_to_stop, 0, True)
    assert table.run(votes.vote_to_stop, 0, True) is None
    assert table.run(votes.vote_to_stop, 1, True)["outcome"]["ending"] == "stopped"
    assert table.current.status == table.replayed().status == "over"


def test_a_turn_is_taken_back_only_with_everyones_agreement():
    table = Machine(cobble())
    before = table.current.state
    table.move(0, RIGHT_PLAY)
    table.run(votes.ask_take_back, 0, 2)
    assert table.run(votes.answer_take_back, 1, False)["note"]["kind"] == "declined"
    assert table.current.state != before
    table.run(votes.ask_take_back, 0, table.current.version)
    assert table.run(votes.answer_take_back, 1, True)["type"] == "take_back"
    assert table.current.state == table.replayed().state == before


def test_a_repeated_join_takes_one_seat_and_gets_the_same_token():
    table = Machine(cobble(), [Seat(), Seat()])
    first, again = TokenRequest("key", "Ada"), TokenRequest("key", "Ada")
    table.run(seats.join, "Ada", first)
    assert table.run(seats.join, "Ada", again) is None
    joined = seats.joined_seat(table.current, again)
    assert joined == seats.joined_seat(table.current, first)
    assert table.current.identify(joined["token"]) == Caller(0)
    assert refused(table.run, seats.join, "Eve", TokenRequest("key", "Eve")) == "key_reused"
    assert table.current.status == "waiting"


def test_only_its_person_or_the_host_changes_a_seat():
    table = Machine(cobble())
    assert refused(table.run, seats.leave, Caller(1), 0) == "host_only"
    assert refused(table.run, seats.leave, Caller(), 0) == "token_needed"
    assert table.run(seats.leave, HOST, 0)["note"]["kind"] == "removed"
    assert table.current.identify("token 0") is None
    assert table.current.bot_to_move == 0
    assert table.run(seats.leave, Caller(1), 1)["outcome"]["ending"] == "stopped"


def test_a_ticket_moves_a_seat_once():
    table, request = Machine(cobble()), TokenRequest(None, "")
    table.run(seats.issue_ticket, Caller(1), 1, "ticket")
    table.run(seats.use_ticket, "ticket", None, request)
    assert table.current.identify("token 1") is None
    assert table.current.identify(seats.joined_seat(table.current, request)["token"]) == Caller(1)
    late = TokenRequest(None, "")
    assert refused(table.run, seats.use_ticket, "ticket", None, late) == "ticket_spent"


def test_past_its_time_limit_a_game_ends_with_the_round():
    table = Machine(cobble(3))
    limit = {"type": "orders", "host_hash": "", "paused": False, "ends_at": 100.0}
    table.run(lambda snapshot: PendingChange(limit | {"time_up": True}, snapshot.state))
    events = [table.move(seat, "pass") for seat in range(3)]
    assert ["outcome" in event for event in events] == [False, False, True]
    assert table.current.state.ending == "stopped"


def act_at_random(table, rng):
    snapshot = table.current
    seat = rng.randrange(snapshot.rules.players)
    action = rng.choices(["move", "bot", "ask", "answer", "hint", "stop"], [12, 1, 2, 4, 1, 1])[0]
    if action == "move":
        seat = rng.choice(snapshot.deciding)
        move = str(cobblekey.bot("greedy", seed=1).choose(commands.view_to_decide(snapshot, seat)))
        if snapshot.metadata.seats[seat].bot:
            table.run(commands.play, seat, move)
        else:
            table.move(seat, move)
    elif action == "bot":
        table.run(seats.set_bot, HOST, seat, rng.choice([None, None, "easy"]))
    elif action == "ask":
        table.run(votes.ask_take_back, seat, snapshot.version)
    elif action == "answer":
        table.run(votes.answer_take_back, seat, rng.random() < 0.9)
    elif action == "hint":
        table.run(commands.note_hint, seat, snapshot.decision)
    else:
        table.run(votes.vote_to_stop, seat, rng.random() < 0.3)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("game", GAMES)
def test_whatever_happens_the_stored_events_replay_to_the_same_table(game, seed):
    options = {"referee": "challenge"} if GAMES[game].has_card_code and seed == 0 else {}
    table, rng = Machine(cobblekey.new_game(game, seed=seed, **options)), random.Random(seed)
    for _ in range(60):
        if table.current.status == "over":
            break
        with suppress(CobblekeyError):
            act_at_random(table, rng)
    replayed = table.replayed()
    assert table.current.version > 10
    assert (replayed.metadata, replayed.state) == (table.current.metadata, table.current.state)


def test_declining_to_stop_ends_the_request_for_good():
    table = Machine(cobble())
    table.run(votes.vote_to_stop, 0, True)
    assert table.run(votes.decline_stop, 1)["note"] == {"at": 0, "seat": 1, "kind": "kept_playing"}
    assert table.run(votes.decline_stop, 1) is None
    table.run(seats.set_bot, Caller(1), 1, "easy")
    assert (table.current.status, table.replayed().metadata.stop_votes) == ("playing", set())


def test_a_held_timer_starts_when_it_is_released_once_for_each_decision():
    table = Machine(cobble(3, referee="challenge"), answer_seconds=10)
    table.move(0, RIGHT_PLAY)
    assert table.run(timer.set_hold, 0, True) is None
    assert table.run(timer.set_hold, 1, False) is None
    table.run(timer.set_hold, 1, True)
    assert (table.body(1, seconds=30)["answer_within"], table.body(2)["holding"]) == (40, [1])
    assert table.body(1, seconds=70)["answer_within"] == 0
    table.current.waiting_since -= 30
    held_since = table.current.waiting_since
    table.run(timer.set_hold, 1, False)
    assert table.current.waiting_since >= held_since + 30
    assert (table.body(1, seconds=4)["answer_within"], table.body(2)["holding"]) == (6, [])
    assert table.run(timer.set_hold, 1, True) is None
    assert table.move(2, "accept", version=2)["type"] == "answer"
