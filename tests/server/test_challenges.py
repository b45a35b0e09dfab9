import pytest

from tests.server.harness import people, refusal, until
from tests.server.positions import RIGHT_PLAY, WRONG_PLAY, cobble
from tests.server.test_timers import an_hour_down

OPENED = 2


def window(server, play, seats=None, answer_seconds=None):
    table = server.plant(cobble(4, referee="challenge"), seats, answer_seconds=answer_seconds)
    assert table.play(0, play)["version"] == OPENED
    return table


def view_after(*moves):
    state = cobble(4, referee="challenge")
    for move in moves:
        state = state.play(move)
    return state.view(None).to_json()


def test_every_other_seat_may_answer_and_only_answer(server):
    table = window(server, RIGHT_PLAY)
    assert (table.look()["answering"], table.look()["answer_within"]) == ([1, 2, 3], None)
    assert [table.look(seat)["legal"] for seat in range(4)] == [[]] + [["accept", "challenge"]] * 3
    assert refusal(table.send(0, "accept")) == (403, "seat_not_to_move")
    assert refusal(table.send(3, "pass")) == (422, "answer_wanted")
    assert refusal(table.send(3, "accept", OPENED - 1)) == (409, "stale_version")


@pytest.mark.parametrize("order", [(1, 2, 3), (3, 2, 1), (2, 1, 3), (3, 1, 2)])
def test_answers_come_in_any_order_with_the_version_at_which_the_window_opened(server, order):
    table = window(server, WRONG_PLAY)
    for count, seat in enumerate(order, 1):
        body = table.play(seat, " ACCEPT ", OPENED)
        assert (body["version"], body["answering"]) == (OPENED + count, sorted(order[count:]))
    assert table.look()["view"] == view_after(WRONG_PLAY, "accept", "accept", "accept")


def test_a_seat_answers_once(server):
    table = window(server, WRONG_PLAY)
    assert table.play(3, "accept")["legal"] == []
    assert refusal(table.send(3, "accept", OPENED)) == (409, "already_applied")
    assert refusal(table.send(3, "accept")) == (409, "already_applied")
    assert refusal(table.send(3, "challenge")) == (409, "already_answered")


@pytest.mark.parametrize("play", [RIGHT_PLAY, WRONG_PLAY])
def test_a_challenge_resolves_at_once_and_earlier_silent_seats_accept(server, play):
    table = window(server, play)
    table.play(3, "accept")
    assert table.play(2, "challenge", OPENED)["answering"] == []
    assert table.look()["view"] == view_after(play, "accept", "challenge")
    assert refusal(table.send(1, "challenge", OPENED)) == (409, "stale_version")


def test_silence_accepts(server):
    table = window(server, WRONG_PLAY, answer_seconds=0.2)
    until(lambda: not table.look()["answering"])
    assert table.look()["view"] == view_after(WRONG_PLAY, "accept", "accept", "accept")


@pytest.mark.parametrize(("asked", "most"), [({}, 10), ({"answer_seconds": 300}, 300)])
def test_the_host_sets_how_long_the_window_stays_open(server, asked, most):
    table = server.table("cobble", options={"referee": "challenge"}, **asked)
    while not (body := table.play_any())["answering"]:
        pass
    assert most / 2 < body["answer_within"] <= most


def test_bots_answer_without_waiting_for_people(server):
    table = window(server, RIGHT_PLAY, [*people(2), {"bot": "greedy"}, {"bot": "greedy"}])
    until(lambda: table.look()["answering"] == [1])
    table.play(1, "accept", OPENED)
    assert table.look()["view"] == view_after(RIGHT_PLAY, "accept", "accept", "accept")


def test_a_restart_reopens_the_window_and_keeps_the_answers_given(start_server):
    server = start_server()
    table = window(server, WRONG_PLAY, answer_seconds=600)
    table.play(2, "accept")
    an_hour_down(server)
    body = table.look()
    assert body["answering"] == [1, 3]
    assert body["answer_within"] > 540
    table.play(3, "challenge", OPENED)
    assert table.look()["view"] == view_after(WRONG_PLAY, "accept", "accept", "challenge")
