import itertools
import random
import subprocess
import sys

import numpy as np
import pytest

import cobblekey
from cobblekey.adapters import Encoding, PolicyBot
from cobblekey.adapters.encoders import encoder_for
from cobblekey.cards.deck import standard_deck
from cobblekey.cards.numbers import FACES
from tests.adapters.setups import FUSSY_DECK, GAMES, SETTINGS, any_step, states

CHALLENGED = ("cobble", 3, {"referee": "challenge", "deck": FUSSY_DECK})
everywhere = pytest.mark.parametrize(("game", "players", "options"), [*SETTINGS, CHALLENGED])


def reachable(draft):
    if draft.move:
        return [str(draft.move)]
    return [move for step in draft.branches for move in reachable(draft.then(step))]


def parts_of(view, steps=()):
    encoding = Encoding(view)
    return encoding, encoding.split(encoding.observe(view, steps)["observation"])


@everywhere
def test_the_steps_reach_every_legal_move_once_and_no_other(game, players, options):
    most = 24 if "referee" in options else 120
    for state in states(game, players, options, most=most):
        encoder = encoder_for(state.view(None).rules)
        draft = encoder.draft(state.legal_moves())
        assert sorted(reachable(draft)) == sorted(map(str, state.legal_moves()))
        assert all(len(steps) <= encoder.max_steps for steps, _ in draft.moves)


@everywhere
def test_no_observation_depends_on_a_hidden_card(game, players, options):
    rng = random.Random(2)
    for state in itertools.islice(states(game, players, options, most=40), 0, None, 3):
        encoding = Encoding(state.view(None))
        for seat in (*range(players), None):
            twin = state.view(seat).sample(rng)
            seen = (encoding.observe(each.view(seat)) for each in (state, twin))
            np.testing.assert_equal(*seen)


def test_the_farthest_cell_has_steps():
    encoding = Encoding(cobblekey.new_game("cobble", seed=1).view(0))
    steps = encoding.spell("lay -121,0=C1 -120,0=b3")
    words = ["lay", "x=-121", "y=0", "C1", "right", "b3", "done"]
    assert [encoding.steps[step] for step in steps] == words
    with pytest.raises(cobblekey.IllegalMove, match="cannot be spelled"):
        encoding.spell("lay 122,0=C1")


@pytest.mark.parametrize("name", ["C1", "D2", "F3", "W5"])
def test_what_a_card_accepts_is_what_its_code_accepts(name):
    _, parts = parts_of(cobblekey.new_game("league", seed=1).view(0))
    tree, faces = standard_deck().trees[name], list(FACES.values())
    accepts, follows = np.zeros((6, 32)), np.zeros((8, 8))
    for length, first in ((1, 0), (2, 1), (3, 3))[: 1 if tree.takes_one else 3]:
        for run in itertools.product(range(32), repeat=length):
            if tree.program.run([faces[card] for card in run]).solved:
                accepts[range(first, first + length), run] = 1
                for before, after in itertools.pairwise(run):
                    follows[before % 8, after % 8] = 1
    row = list(standard_deck().actions).index(name)
    np.testing.assert_equal(parts["accepts"][row].reshape(6, 32), accepts)
    np.testing.assert_equal(parts["next_value"][row], follows)


def test_every_standard_card_accepts_something_and_differs_from_the_rest():
    _, parts = parts_of(cobblekey.new_game("league", seed=1).view(0))
    assert parts["accepts"].any(axis=(1, 2, 3)).all()
    names = ("accepts", "next_colour", "next_value")
    rows = np.hstack([parts[name].reshape(len(parts[name]), -1) for name in names])
    assert len(np.unique(rows, axis=0)) == len(rows)


def test_a_cobble_observation_lists_the_table_and_the_hand():
    state = cobblekey.from_position(
        {
            "game": "cobble",
            "to_move": 1,
            "scores": [2, 5],
            "actions": {"C1": {"kind": "condition", "points": 2, "code": "return card.value <= 3"}},
            "table": {"0,0": "C1", "0,-1": "b3"},
            "hands": [["y7"], ["g1", "g1"]],
            "number_pile": [],
            "action_pile": [],
        }
    )
    encoding, parts = parts_of(state.view(1))
    number = encoding.steps.index
    assert parts["scores"].tolist() == [5, 2]
    assert parts["table_actions"].tolist() == [[1, 0, 0, 0]]
    assert parts["table_numbers"][0, :4].tolist() == [1, 0, 0, -1]
    assert parts["table_numbers"][0, 4:].argmax() == number("b3")
    assert parts["hands"][0, number("g1")] == parts["hands"].sum() == 2
    assert parts["points"][number("lay")] == 3


def test_a_league_seat_remembers_what_it_gave():
    state = next(s for s in states("league", 4, {}) if s.legal_moves()[0].verb == "give")
    gift = state.legal_moves()[0]
    encoding, parts = parts_of(state.play(gift).view(state.to_move))
    assert {encoding.steps[card] for card in parts["hands"][2].nonzero()[0]} == set(gift.parts)


def test_a_codinca_observation_puts_the_observers_tiles_first():
    view = cobblekey.new_game("codinca", seed=1).view(1)
    _, parts = parts_of(view)
    rows = view.to_json()["board"][::-1]
    assert parts["board"][0].tolist() == [[tile in "Ff" for tile in row] for row in rows]
    assert parts["board"][4].tolist() == [[tile.isupper() for tile in row] for row in rows]
    assert (parts["keys"].sum(), parts["spirits"].sum()) == (4, 3)


@pytest.mark.parametrize("game", GAMES)
def test_a_policy_plays_legal_moves(game):
    rng = random.Random(1)
    player = PolicyBot(lambda seen: any_step(seen, rng))
    for state in states(game, None, {}, most=12):
        view = state.view(state.to_move)
        move, encoding = player.choose(view), Encoding(view)
        assert move in state.legal_moves()
        assert encoding.move(view, encoding.spell(move)) == move


def test_an_encoding_refuses_another_game():
    encoding = Encoding(cobblekey.new_game("cobble", seed=1).view(0))
    with pytest.raises(cobblekey.BadSetup, match="another game"):
        encoding.observe(cobblekey.new_game("cobble", 3, seed=1).view(0))


def test_a_game_with_no_encoder_is_refused_by_name(monkeypatch):
    monkeypatch.setattr("cobblekey.adapters.encoders.ENCODERS", {})
    with pytest.raises(cobblekey.BadSetup, match="league has no encoder"):
        Encoding(cobblekey.new_game("league", seed=1).view(0))


def test_a_missing_library_says_what_to_install():
    script = """
import sys
sys.modules.update(pettingzoo=None, gymnasium=None, pyspiel=None)
import cobblekey.adapters
for name in ("pettingzoo", "gymnasium", "openspiel"):
    try:
        __import__("cobblekey.adapters." + name)
    except ImportError as error:
        print(str(error).partition(": ")[2])
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    extras = ("pettingzoo", "pettingzoo", "openspiel")
    assert done.stdout.splitlines() == [f'pip install ".[{extra}]"' for extra in extras]
