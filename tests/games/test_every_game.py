"""What must hold for every game, player count and option."""

import copy
import json
import os
import pickle
import random
import subprocess
import sys
from collections import Counter
from itertools import pairwise

import pytest

import cobblekey
from tests.games.playing import every_setup, everything, random_game, some_moves, spread


def pieces(state):
    position = everything(state)
    if state.game == "codinca":
        held = sum(map(len, position["spirits"]))
        spent = sum(step["move"].split()[0] in ("push", "rotate", "trap") for step in moves(state))
        keys = [
            len(left) + score for left, score in zip(position["keys"], state.scores, strict=True)
        ]
        return Counter("".join(position["board"]).lower()), held + spent, keys
    places = [*position["hands"], position["number_pile"], position["action_pile"]]
    places += [position["gone"], position.get("community", []), *position.get("own", [])]
    places += [position.get("table", {}).values()]
    if position["pending"]:
        places += [state.view(None).to_json()["pending"]["cards"]]
    return Counter(card for place in places for card in place)


def moves(state):
    return state.record()["moves"]


def seats(state):
    return [*range(state.players), None]


@every_setup
def test_a_random_game_ends_and_the_highest_scores_win(setup):
    *before, last = random_game(*setup)
    assert last.is_over
    assert not last.legal_moves()
    assert {last.scores[seat] for seat in last.winners} == {max(last.scores)}
    assert len(last.winners) == last.scores.count(max(last.scores))
    assert not any(state.winners for state in before)
    with pytest.raises(cobblekey.IllegalMove, match="over"):
        last.play(moves(last)[-1]["move"])


@every_setup
def test_no_piece_is_made_or_lost(setup):
    states = random_game(*setup)
    assert all(pieces(state) == pieces(states[0]) for state in spread(states, 60))


@every_setup
def test_every_listed_move_plays_once_with_its_points_and_no_other_does(setup):
    rng, states = random.Random(2), spread(random_game(*setup), 12)[:-1]
    states = [state for state in states if not state.is_over]
    seen = sorted({str(move) for state in states for move in some_moves(state)})
    for state in states:
        listed = some_moves(state)
        notations = set(map(str, listed))
        assert len(notations) == len(listed)
        assert listed == some_moves(state)
        for move in rng.sample(listed, min(25, len(listed))):
            assert moves(state.play(str(move).upper()))[-1] == moves(state.play(move))[-1]
            assert moves(state.play(move))[-1]["points"] == move.points
        for other in rng.sample(seen, min(150, len(seen))) if len(listed) < 3000 else []:
            if other not in notations:
                with pytest.raises(cobblekey.IllegalMove) as refusal:
                    state.play(other)
                assert str(refusal.value).endswith((".", "?"))


@every_setup
def test_playing_leaves_the_old_state_as_it_was(setup):
    for before, after in list(pairwise(random_game(*setup)))[:20]:
        record = before.record()
        assert before.play(moves(after)[-1]["move"]) == after
        assert before.record() == record


@every_setup
def test_a_record_replays_through_json_to_the_same_state_and_views(setup):
    for state in spread(random_game(*setup), 3):
        again = cobblekey.from_record(json.loads(json.dumps(state.record())))
        assert again == state
        assert again.record() == state.record()
        assert all(again.view(seat) == state.view(seat) for seat in seats(state))


@every_setup
def test_other_hidden_cards_change_no_view_and_no_legal_move(setup):
    changed = 0
    for state in spread(random_game(*setup), 10):
        for seat in seats(state):
            twin = state.view(seat).sample(random.Random(3))
            changed += everything(twin) != everything(state)
            assert json.dumps(twin.view(seat).to_json()) == json.dumps(state.view(seat).to_json())
            if seat == state.to_move:
                assert some_moves(twin) == some_moves(state) == some_moves(state.view(seat))
    assert changed


@every_setup
def test_a_sample_depends_on_the_view_alone_and_plays_on(setup):
    state = spread(random_game(*setup), 3)[1]
    twin = state.view(0).sample(random.Random(4))
    one, other = (each.view(0).sample(random.Random(5)) for each in (state, twin))
    assert one.record() == other.record()
    for _ in range(10):
        one = one if one.is_over else one.play(some_moves(one)[0])
    assert cobblekey.from_record(one.record()) == one


@every_setup
def test_states_and_views_survive_pickling_and_copying(setup):
    state = random_game(*setup)[-2]
    assert pickle.loads(pickle.dumps(state)) == state == copy.deepcopy(state)
    view = state.view(state.to_move)
    assert some_moves(pickle.loads(pickle.dumps(view))) == some_moves(state)


@every_setup
def test_a_game_stopped_by_agreement_is_over_and_recorded(setup):
    state = random_game(*setup)[5]
    stopped = state.stop()
    assert (stopped.is_over, stopped.scores, state.is_over) == (True, state.scores, False)
    assert cobblekey.from_record(stopped.record()) == stopped != state
    with pytest.raises(cobblekey.IllegalMove):
        state.play("stop")


@every_setup
def test_changing_what_a_view_or_record_returned_changes_no_state(setup):
    def wreck(data):
        for part in list(data.values() if isinstance(data, dict) else data):
            if isinstance(part, dict | list):
                wreck(part)
        data.clear()

    state = random_game(*setup)[9]
    before = json.dumps([state.record(), state.view(0).to_json()])
    wreck([state.record(), state.view(0).to_json()])
    assert json.dumps([state.record(), state.view(0).to_json()]) == before


def test_a_seeded_game_is_the_same_under_any_hash_seed():
    program = (
        "import json; from tests.games.playing import SETUPS, random_game;"
        "print(json.dumps([random_game(*setup)[-1].record() for setup in SETUPS[::3]]))"
    )
    printed = {
        subprocess.check_output(
            [sys.executable, "-c", program], env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for seed in ("1", "2")
    }
    assert len(printed) == 1
