"""The contract of ``Rules``: what must hold for every game, player count and option.

A new game in ``GAMES`` needs an entry in ``PIECES``. A game that is registered only during some
tests subclasses ``GameContract`` instead.
"""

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
from cobblekey.core import history
from cobblekey.core.json_types import RecordJson
from tests.games.playing import (
    MAX_LISTED,
    SETUPS,
    check_type,
    everything,
    random_game,
    setup_id,
    some_moves,
    spread,
)


def codinca_pieces(state):
    position = everything(state)
    held = sum(map(len, position["spirits"]))
    spent = sum(step["move"].split()[0] in ("push", "rotate", "trap") for step in moves(state))
    keys = [len(left) + score for left, score in zip(position["keys"], state.scores, strict=True)]
    return Counter("".join(position["board"]).lower()), held + spent, keys


def card_pieces(state):
    position = everything(state)
    places = [*position["hands"], position["number_pile"], position["action_pile"]]
    places += [position["gone"], position.get("community", []), *position.get("own", [])]
    places += [position.get("table", {}).values()]
    if position["pending"]:
        places += [state.view(None).to_json()["pending"]["cards"]]
    return Counter(card for place in places for card in place)


PIECES = {"cobble": card_pieces, "league": card_pieces, "codinca": codinca_pieces}


def moves(state):
    return state.record()["moves"]


def seats(state):
    return [*range(state.players), None]


def early(states, moves_made):
    """The state after this many moves, or the last before the end of a shorter game."""
    return states[min(moves_made, len(states) - 2)]


class GameContract:
    """Subclass it as ``Test...``, with a ``states`` fixture that gives one ``random_game``."""

    has_secrets = True
    """False for a game in which every seat sees the whole position."""

    def pieces(self, state):
        """Some count of the game's pieces that no move changes."""
        return PIECES[state.game](state)

    def test_a_random_game_ends_and_the_highest_scores_win(self, states):
        *before, last = states
        assert last.is_over
        assert not last.legal_moves()
        assert {last.scores[seat] for seat in last.winners} == {max(last.scores)}
        assert len(last.winners) == last.scores.count(max(last.scores))
        assert not any(state.winners for state in before)
        with pytest.raises(cobblekey.IllegalMove, match="over"):
            last.play(moves(last)[-1]["move"])

    def test_no_piece_is_made_or_lost(self, states):
        assert all(self.pieces(state) == self.pieces(states[0]) for state in spread(states, 60))

    def test_every_listed_move_plays_once_with_its_points_and_no_other_does(self, states):
        rng = random.Random(2)
        states = [state for state in spread(states, 12)[:-1] if not state.is_over]
        seen = sorted({str(move) for state in states for move in some_moves(state)})
        for state in states:
            listed = some_moves(state)
            notations = set(map(str, listed))
            assert len(notations) == len(listed)
            assert listed == some_moves(state)
            for move in rng.sample(listed, min(25, len(listed))):
                assert moves(state.play(str(move).upper()))[-1] == moves(state.play(move))[-1]
                assert moves(state.play(move))[-1]["points"] == move.points
            if len(listed) == MAX_LISTED:
                continue  # The list was cut short, so a move that it lacks may still be legal.
            for other in rng.sample(seen, min(150, len(seen))):
                if other not in notations:
                    with pytest.raises(cobblekey.IllegalMove) as refusal:
                        state.play(other)
                    assert str(refusal.value).endswith((".", "?"))

    def test_playing_leaves_the_old_state_as_it_was(self, states):
        for before, after in list(pairwise(states))[:20]:
            record = before.record()
            assert before.play(moves(after)[-1]["move"]) == after
            assert before.record() == record

    def test_a_record_replays_through_json_to_the_same_state_and_views(self, states):
        for state in spread(states, 3):
            again = cobblekey.from_record(json.loads(json.dumps(state.record())))
            assert again == state
            assert again.record() == state.record()
            assert all(again.view(seat) == state.view(seat) for seat in seats(state))

    def test_other_hidden_cards_change_no_view_and_no_legal_move(self, states):
        changed = 0
        for state in spread(states, 10):
            for seat in seats(state):
                twin = state.view(seat).sample(random.Random(3))
                changed += everything(twin) != everything(state)
                assert json.dumps(twin.view(seat).to_json()) == json.dumps(
                    state.view(seat).to_json()
                )
                if seat == state.to_move:
                    assert some_moves(twin) == some_moves(state) == some_moves(state.view(seat))
        assert bool(changed) == self.has_secrets

    def test_a_sample_depends_on_the_view_alone_and_plays_on(self, states):
        state = spread(states, 3)[1]
        twin = state.view(0).sample(random.Random(4))
        one, other = (each.view(0).sample(random.Random(5)) for each in (state, twin))
        assert one.record() == other.record()
        for _ in range(10):
            if not one.is_over:
                one = one.play(some_moves(one)[0])
        assert cobblekey.from_record(one.record()) == one

    def test_a_view_read_from_its_json_is_the_view(self, states):
        for state in [*spread(states, 4), early(states, 7), early(states, 6).stop()]:
            for seat in (state.to_move, None):
                view = state.view(seat)
                again = cobblekey.view_from_json(json.loads(json.dumps(view.to_json())))
                assert again == view
                assert again.observation == view.observation
                one, other = (each.sample(random.Random(6)) for each in (view, again))
                assert one.record() == other.record()

    def test_a_position_reads_back_as_the_same_game(self, states):
        for state in [*spread(states, 4), early(states, 7)]:
            options = state.record()["options"]
            again = cobblekey.from_position(json.loads(json.dumps(state.position())), **options)
            assert (again.key(), again.position()) == (state.key(), state.position())
            assert hash(again.key()) == hash(state.key())
            assert everything(again) == everything(state)

    def test_a_view_prints_the_same_whatever_is_hidden(self, states):
        for state in spread(states, 3):
            for seat in (0, None):
                twin = state.view(seat).sample(random.Random(7))
                assert str(twin.view(seat)) == str(state.view(seat))

    def test_a_notation_is_in_the_legal_moves(self, states):
        for state in (early(states, made) for made in range(4)):
            moves = state.legal_moves()
            first = next(iter(moves))
            assert all(each in moves for each in (first, str(first), f" {first} ".upper()))
            assert not any(each in moves for each in ("", "resign", None, 3))

    def test_states_and_views_survive_pickling_and_copying(self, states):
        state = states[-2]
        assert pickle.loads(pickle.dumps(state)) == state == copy.deepcopy(state)
        view = state.view(state.to_move)
        assert some_moves(pickle.loads(pickle.dumps(view))) == some_moves(state)

    def test_a_game_stopped_by_agreement_is_over_and_recorded(self, states):
        state = early(states, 5)
        stopped = state.stop()
        assert (stopped.is_over, stopped.scores, state.is_over) == (True, state.scores, False)
        assert cobblekey.from_record(stopped.record()) == stopped != state
        with pytest.raises(cobblekey.IllegalMove):
            state.play("stop")

    def test_changing_what_a_view_or_record_returned_changes_no_state(self, states):
        def wreck(data):
            for part in list(data.values() if isinstance(data, dict) else data):
                if isinstance(part, dict | list):
                    wreck(part)
            data.clear()

        state = early(states, 9)
        before = json.dumps([state.record(), state.view(0).to_json()])
        wreck([state.record(), state.view(0).to_json()])
        assert json.dumps([state.record(), state.view(0).to_json()]) == before

    def test_the_public_part_of_a_view_is_the_same_for_every_seat(self, states):
        for state in spread(states, 5):
            views = [state.view(seat) for seat in seats(state)]
            assert (
                len({json.dumps(view.rules.public_json(view.observation)) for view in views}) == 1
            )

    def test_views_guides_and_records_have_their_declared_types(self, states):
        for state in spread(states[:-1], 2):
            view = state.view(state.to_move)
            check_type(view.rules.view_type, view.to_json())
            check_type(view.rules.view_type, history.view_json(state, None, view.log))
            check_type(view.rules.guide_type, view.rules.guide(view.observation, []))
            check_type(RecordJson, state.record())


class TestRegisteredGames(GameContract):
    @pytest.fixture(params=SETUPS, ids=setup_id)
    def states(self, request):
        return random_game(*request.param)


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
