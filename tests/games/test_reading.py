"""What a bot's author reads: views from JSON, printed boards, positions and keys."""

import json
import random
from itertools import islice, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cobblekey
from cobblekey.bots import levels_for
from tests.games.playing import SETUPS, everything, random_game

LOW = {"kind": "condition", "points": 2, "code": "return card.value <= 3"}
COBBLE = {
    "game": "cobble",
    "to_move": 0,
    "scores": [0, 0],
    "actions": {"C1": LOW, "F1": {"kind": "for", "points": 1, "code": "return len(cards) > 1"}},
    "table": {"0,0": "C1", "1,0": "b3"},
    "hands": [["g1", "g2", "y7"], ["F1", "r0"]],
    "number_pile": [],
    "action_pile": [],
}
HOUSE_RULES = [(game, 4, (("level", 1), ("rounds", 3))) for game in ("cobble", "league")]


def through_json(view):
    return cobblekey.view_from_json(json.loads(json.dumps(view.to_json())))


def played(state, *moves):
    for move in moves:
        state = state.play(move)
    return state


@pytest.mark.slow
@settings(max_examples=60, deadline=None, derandomize=True, database=None)
@given(st.sampled_from(SETUPS + HOUSE_RULES), st.integers(0, 999), st.integers(0, 60), st.data())
def test_any_view_reads_back_from_its_json(setup, seed, moves, data):
    game, players, options = setup
    rng = random.Random(seed)
    state = cobblekey.new_game(game, players, seed, **dict(options))
    for _ in range(moves):
        if not state.is_over:
            state = state.play(rng.choice(list(islice(state.legal_moves(), 30))))
    view = state.view(data.draw(st.sampled_from([state.to_move, *range(players), None])))
    again = through_json(view)
    assert (again, again.observation, str(again)) == (view, view.observation, str(view))
    assert list(islice(again.legal_moves(), 200)) == list(islice(view.legal_moves(), 200))
    assert again.sample(random.Random(seed)).record() == view.sample(random.Random(seed)).record()


@pytest.mark.slow
@pytest.mark.parametrize(("game", "players"), [("cobble", 2), ("league", 4), ("codinca", 2)])
def test_every_bot_makes_the_same_move_from_json(game, players):
    for level, state in product(levels_for(game), random_game(game, players)[7:11]):
        view = state.view(state.to_move)
        one, other = (cobblekey.bot(level, seed=1, effort=2) for _ in range(2))
        assert one.choose(through_json(view)) == other.choose(view)


def test_a_wrong_play_that_stood_is_still_ignored_in_a_view_from_json():
    state = played(cobblekey.from_position(COBBLE, referee="challenge"), "lay 0,1=y7", "accept")
    assert everything(state)["ignored"] == [["0,0", "0,1"]]
    assert through_json(state.view(1)).observation == state.view(1).observation


@pytest.mark.parametrize("game", ["cobble", "league", "codinca"])
def test_a_view_with_a_field_spoilt_is_refused_or_still_plays(game):
    state = random_game(game, 4)[6]
    data = state.view(state.to_move).to_json()
    refused = set()
    for field in data:
        for junk in (None, "x", [{"seat": 0, "verb": "draw"}], 10**9):
            try:
                view = cobblekey.view_from_json(data | {field: junk})
            except cobblekey.BadSetup as error:
                refused.add(field)
                assert str(error)
            else:
                assert view.sample(random.Random(0)).view(view.seat) == view
    assert {"game", "material", "log", "scores", "to_move"} <= refused
    assert cobblekey.view_from_json(data | {"from_a_later_release": 1}).to_json() == data


def test_a_view_prints_its_board_and_the_code_in_sight():
    state = cobblekey.from_position(COBBLE)
    assert str(state.view(0)).splitlines() == [
        *("Cobble the Code. Seat 0 to move. Scores: 0, 0.", ""),
        *("    0  1", " 0 C1 b3", ""),
        *("Seat 0 holds: g1 g2 y7", "Seat 1 holds: 1 Number, 1 Action"),
        *("Piles: 0 Number, 0 Action", ""),
        *("C1 (condition, 2 points)", "    return card.value <= 3"),
    ]
    assert "Seat 1 holds: F1 r0" in str(state)
    assert "return len(cards) > 1" in str(state)
    assert "Seats 0, 1 have won" in str(state.stop())


@pytest.mark.parametrize("game", ["cobble", "league", "codinca"])
def test_a_state_prints_every_hand_and_a_spectator_none(game):
    state = cobblekey.new_game(game, seed=3)
    held = {card for seat in range(state.players) for card in state.view(seat).hand}
    assert len(held) > 6
    assert held <= set(str(state).split())
    # A card's code may hold a star, which is no Asterisk.
    assert not (held - {"*"}) & set(str(state.view(None)).split())


def test_a_blind_trap_is_not_printed():
    assert "Trap" in str(cobblekey.new_game("codinca", seed=1).view(0))
    assert "Trap" not in str(cobblekey.new_game("codinca", seed=1, blind_traps=True).view(0))


def test_the_hand_the_table_and_the_code():
    view = cobblekey.from_position(COBBLE).view(0)
    assert (view.hand, view.table) == (("g1", "g2", "y7"), COBBLE["table"])
    assert view.code("C1") == LOW["code"]
    with pytest.raises(cobblekey.BadSetup, match="no Action Card called “b3”"):
        view.code("b3")
    league = cobblekey.new_game("league", seed=1).view(None)
    assert (league.hand, len(league.table)) == ((), 12)
    assert league.table["own.3.1"] == league.to_json()["own"][3][1]
    codinca = cobblekey.new_game("codinca", seed=1).view(1)
    assert [codinca.table[cell] for cell in ("a4", "b4", "d1")] == ["E", "f", "F"]
    assert list(codinca.hand) == codinca.to_json()["keys"] + codinca.to_json()["spirits"]


def test_a_written_position_comes_back_as_it_was_written():
    assert cobblekey.from_position(COBBLE).position() == COBBLE
    dear = COBBLE | {"number_points": 3}
    assert cobblekey.from_position(dear).position() == dear
    assert cobblekey.from_position(dear).play("lay 0,1=g1").scores == (5, 0)


def test_a_position_from_a_short_game_opens_with_no_options():
    state = cobblekey.new_game("league", seed=1, rounds=2).play("pass")
    assert cobblekey.from_position(state.position()).view(0).hand == state.view(0).hand


def test_transposed_positions_share_a_key():
    start = cobblekey.from_position(COBBLE)
    one = played(start, "lay 0,1=g1", "pass", "lay -1,0=g2")
    other = played(start, "lay -1,0=g2", "pass", "lay 0,1=g1")
    swapped = played(start, "lay 0,1=g2", "pass", "lay -1,0=g1")
    assert one != other
    assert len({one.key(), other.key()}) == 1
    assert len({one.key(), swapped.key(), one.stop().key(), one.play("pass").key()}) == 4


def test_codincas_key_holds_what_may_not_be_undone():
    start = cobblekey.new_game("codinca", seed=1, first=0)
    one = played(start, "flip a4", "flip b2", "end")
    other = played(start, "flip b2", "flip a4", "end")
    assert "flip a4" in one.legal_moves()
    assert "flip a4" not in other.legal_moves()
    assert one.key() != other.key()
    reply = ("flip d1", "flip c1", "end")
    assert played(one, *reply).key() == played(other, *reply).key()


def test_a_notation_is_found_in_any_spelling_but_only_if_legal():
    state = cobblekey.from_position(COBBLE)
    assert "LAY 0, 1 = G1" in state.view(0).legal_moves()
    assert "lay 0,1=y7" not in state.legal_moves()
