import json
import pickle
import random

import numpy as np
import pyspiel
import pytest
from open_spiel.python import rl_environment
from open_spiel.python.algorithms import ismcts, mcts, outcome_sampling_mccfr
from open_spiel.python.observation import make_observation

import cobblekey
from cobblekey.adapters import openspiel
from tests.adapters.setups import GAMES, SETTINGS, states

openspiel.register()
each_game = pytest.mark.parametrize("game", GAMES)
FUSSY_FILE = """
numbers = { copies = 1, asterisks = 0 }
[[actions]]
id = "C"
kind = "condition"
points = 2
copies = 12
code = "return card.value == 0"
"""


def load(game, **params):
    return pyspiel.load_game(f"cobblekey_{game}", params)


def walk(game, seed=1):
    """One state, as it changes through a game played at random."""
    state, rng = game.new_initial_state(), random.Random(seed)
    while not state.is_terminal():
        yield state
        state.apply_action(rng.choice(state.legal_actions()))
    yield state


def first_decision(game):
    return next(state for state in walk(game) if not state.is_chance_node())


def known_to(state, seat):
    legal = state.legal_actions(seat)
    texts = state.information_state_string(seat), state.observation_string(seat)
    return texts, state.observation_tensor(seat), legal


@pytest.mark.parametrize(("game", "players", "options"), SETTINGS)
def test_random_sim(game, players, options):
    # Games with few players are played to their end. The others are slow to check.
    limit = (
        {}
        if (game, players) in (("cobble", 2), ("league", 4), ("codinca", 2))
        else {"max_moves": 8}
    )
    loaded = load(game, players=players, **options, **limit)
    pyspiel.random_sim_test(loaded, num_sims=1, serialize=True, verbose=False)


@each_game
def test_chance_deals_one_card_at_a_time_and_the_record_replays(game):
    chance = 0
    for state in walk(load(game, max_moves=20)):
        if state.is_chance_node():
            assert sum(odds for _, odds in state.chance_outcomes()) == pytest.approx(1)
            chance += 1
    assert chance >= (15 if game == "codinca" else 122)
    assert cobblekey.from_record(state.game_state.record()) == state.game_state


@each_game
def test_a_deal_ends_even_if_chance_always_takes_its_first_outcome(game):
    state = load(game).new_initial_state()
    while state.is_chance_node() and state.move_number() < 200:
        state = state.child(state.legal_actions()[0])
    assert not state.is_chance_node()


def test_two_copies_of_a_card_are_twice_as_likely():
    state = load("cobble").new_initial_state().child(0)
    odds = {state.action_to_string(action): odds for action, odds in state.chance_outcomes()}
    assert (odds["b3"], odds["*"]) == (2 / 68, 4 / 68)


@each_game
def test_resampling_changes_hidden_cards_and_nothing_that_a_seat_knows(game):
    loaded, rng, changed = load(game, max_moves=40), random.Random(1), []
    for state in walk(loaded):
        if not state.is_chance_node() and state.move_number() % 3 == 0:
            seat = rng.randrange(loaded.num_players())
            twin = state.resample_from_infostate(seat, rng.random)
            assert known_to(twin, seat) == known_to(state, seat)
            assert twin.history() == []
            changed.append(
                twin.game_state.view(1 - seat % 2) != state.game_state.view(1 - seat % 2)
            )
    assert sum(changed) > 0.9 * len(changed)


def test_a_second_deal_is_chance_too_and_the_first_is_remembered(tmp_path):
    (tmp_path / "deck.toml").write_text(FUSSY_FILE, encoding="utf-8")
    loaded = load("cobble", deck=str(tmp_path / "deck.toml"))
    for seed in range(20):
        first, again = None, False
        for state in walk(loaded, seed):
            if state.is_chance_node():
                again = first is not None
            elif first is None:
                first = json.loads(state.information_state_string(0))["hand"]
            elif again:
                known = json.loads(state.information_state_string(0))
                assert [deal["hand"] for deal in known["deals"]] == [first, known["hand"]]
                assert cobblekey.from_record(state.game_state.record()) == state.game_state
                return
    pytest.fail("No game needed a second deal.")


@each_game
def test_a_clone_shares_everything_and_goes_its_own_way(game):
    state = first_decision(load(game))
    clone, before = state.clone(), str(state)
    assert vars(clone) and all(value is vars(state)[name] for name, value in vars(clone).items())
    clone.apply_action(clone.legal_actions()[0])
    assert str(state) == before != str(clone)


def test_options_survive_serialising():
    loaded = load("codinca", players=3, elements="water+air+fire", first=2, blind_traps=True)
    state = first_decision(loaded)
    state.apply_action(state.legal_actions()[-1])
    game, copy = pyspiel.deserialize_game_and_state(pyspiel.serialize_game_and_state(loaded, state))
    assert known_to(copy, 2) == known_to(state, 2)
    assert copy.game_state.view(2).to_json()["elements"] == ["water", "air", "fire"]
    assert str(game) == str(pickle.loads(pickle.dumps(loaded))) == str(loaded)


def test_the_public_observer_sees_no_hand():
    loaded = load("league")
    kind = pyspiel.IIGObservationType(True, False, pyspiel.PrivateInfoType.NONE)
    observer = make_observation(loaded, kind)
    observer.set_from(first_decision(loaded), 0)
    assert observer.dict["community"].any() and not observer.dict["hands"].any()


@each_game
def test_the_librarys_own_ismcts_plays(game):
    loaded, numbers = load(game, max_moves=6), np.random.RandomState(1)
    evaluator = mcts.RandomRolloutEvaluator(1, numbers)
    search = ismcts.ISMCTSBot(loaded, evaluator, 2.0, 8, random_state=numbers)
    state = first_decision(loaded)
    while not state.is_terminal():
        state.apply_action(search.step(state))
    assert state.game_state.is_over


@each_game
def test_the_ismcts_bot_repeats_with_a_fixed_effort(game):
    *_, state = states(game, None, {}, most=7)
    view = state.view(state.to_move)
    first, second = (openspiel.ismcts(seed=1, effort=6).choose(view) for _ in range(2))
    assert first == second and first in state.legal_moves()


def test_the_ismcts_bot_spends_all_its_effort():
    view = cobblekey.new_game("codinca", seed=1, first=0, stall_rounds=1).view(0)
    for seed in range(5):
        search = openspiel.ismcts(seed, effort=8)
        search.choose(view)
        assert search.simulations == 8


@each_game
def test_learners_get_observations_since_an_information_state_has_no_tensor(game):
    loaded = load(game, max_moves=4)
    with pytest.raises(cobblekey.BadSetup, match="observation_tensor"):
        first_decision(loaded).information_state_tensor()
    table = rl_environment.Environment(loaded)
    step = table.reset()
    while not step.last():
        seat = step.current_player()
        assert step.observations["info_state"][seat] == table.get_state.observation_tensor(seat)
        step = table.step(step.observations["legal_actions"][seat][:1])
    assert sum(step.rewards) == 0


def test_outcome_sampling_cfr_runs_on_information_states():
    loaded = load("codinca", max_moves=12)
    solver = outcome_sampling_mccfr.OutcomeSamplingSolver(loaded)
    # Its sampling takes no generator.
    np.random.seed(1)
    solver.iteration()
    assert {json.loads(text)["seat"] for text in solver._infostates} == {0, 1}


def test_the_ismcts_bot_finds_the_winning_play():
    state = cobblekey.from_position(
        {
            "game": "cobble",
            "to_move": 0,
            "scores": [0, 2],
            "actions": {"C1": {"kind": "condition", "points": 2, "code": "return card.value <= 3"}},
            "table": {"0,0": "C1", "1,0": "b3", "-1,0": "b2", "0,1": "b1"},
            "hands": [["g1"], ["r0"]],
            "number_pile": [],
            "action_pile": [],
        }
    )
    assert str(openspiel.ismcts(seed=1, effort=60).choose(state.view(0))) == "lay 0,-1=g1"
