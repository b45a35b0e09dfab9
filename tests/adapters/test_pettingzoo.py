import os
import random
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test
from pettingzoo.utils.wrappers import TerminateIllegalWrapper

import cobblekey
from cobblekey.adapters import gymnasium
from cobblekey.adapters.pettingzoo import env
from tests.adapters.setups import GAMES, SETTINGS, any_step

# The library warns of any observation with a mask, unless the game is one of its own.
pytestmark = pytest.mark.filterwarnings("ignore:Observation (is not a NumPy|space for each agent)")
each_game = pytest.mark.parametrize("game", GAMES)


def play_out(table, seed=1):
    """Each agent's total reward, as ``last`` reports it."""
    rng, totals = random.Random(seed), dict.fromkeys(table.agents, 0.0)
    for agent in table.agent_iter():
        seen, reward, terminated, truncated, _ = table.last()
        totals[agent] += reward
        table.step(None if terminated or truncated else any_step(seen, rng))
    return list(totals.values())


def snapshot(table):
    seen = [table.observe(agent) for agent in table.agents]
    return table.agent_selection, table.last(), seen, table.rewards, table.terminations


@pytest.mark.parametrize(("game", "players", "options"), SETTINGS)
def test_api(game, players, options):
    table = env(
        game, players, reward="score", max_moves=30 if "referee" in options else 999, **options
    )
    table.reset(seed=1)
    for agent in table.agents:
        table.action_space(agent).seed(1)
    api_test(table, num_cycles=150)


@each_game
def test_seeds(game):
    seed_test(lambda: env(game), num_cycles=100)


@each_game
def test_rewards_are_the_win_or_the_lead(game):
    table = env(game)
    table.reset(seed=3)
    wins, state = play_out(table), table.game_state
    tied = len(state.winners) == state.players
    assert wins == [0 if tied else 1 if s in state.winners else -1 for s in range(state.players)]
    table = env(game, reward="score")
    table.reset(seed=3)
    lead = state.scores[0] - state.scores[1]
    assert play_out(table) == [lead, -lead] * (state.players // 2)


@each_game
@pytest.mark.parametrize("wrapped", [False, True])
def test_reset_after_an_illegal_action_equals_a_fresh_environment(game, wrapped):
    used, fresh = (
        TerminateIllegalWrapper(env(game), -1) if wrapped else env(game) for _ in range(2)
    )
    used.reset(seed=1)
    used.step(used.last()[0]["action_mask"].nonzero()[0][-1])
    before = snapshot(used)
    illegal = before[1][0]["action_mask"].argmin()
    if wrapped:
        used.step(illegal)
        assert all(used.terminations.values())
    else:
        for action in (illegal, -1, 10**9, None, 1.5, "pass"):
            with pytest.raises(cobblekey.IllegalMove):
                used.step(action)
        np.testing.assert_equal(snapshot(used), before)
    for table in (used, fresh):
        table.reset(seed=2)
    np.testing.assert_equal(snapshot(used), snapshot(fresh))
    assert play_out(used) == play_out(fresh)


def test_options_survive_a_seeded_reset():
    options = {"stall_rounds": 2, "blind_traps": True}
    table = env("codinca", 3, **options)
    table.reset(seed=5)
    assert table.game_state == cobblekey.new_game("codinca", 3, 5, **options)
    seat = gymnasium.env("codinca", 3, first=0, **options)
    seat.reset(seed=5)
    assert seat.game_state == cobblekey.new_game("codinca", 3, 5, first=0, **options)


def test_a_game_cut_short_is_truncated():
    table = env("codinca", max_moves=1)
    table.step(table.last()[0]["action_mask"].argmax())
    assert table.last()[2:4] == (False, True)


def test_a_half_spelled_move_shows_only_to_its_seat():
    table = env("cobble")
    table.reset(seed=1)
    mover = table.agent_selection
    [other] = set(table.agents) - {mover}
    before = table.observe(other)
    table.step(table.encoding.steps.index("lay"))
    np.testing.assert_equal(table.observe(other), before)
    assert not before["action_mask"].any()
    view, steps = (
        table.game_state.view(table.game_state.to_move),
        [table.encoding.steps.index("lay")],
    )
    np.testing.assert_equal(table.observe(mover), table.encoding.observe(view, steps))


def test_seeded_games_are_the_same_under_any_hash_seed():
    script = """
import hashlib, random, pyspiel
from cobblekey.adapters import openspiel, pettingzoo
from tests.adapters.setups import GAMES, any_step
openspiel.register()
trace, rng = hashlib.sha256(), random.Random(1)
for game in GAMES:
    table = pettingzoo.env(game)
    table.reset(seed=1)
    table.reset()
    for _ in table.agent_iter(150):
        seen, _, over, _, _ = table.last()
        trace.update(seen["observation"].tobytes() + seen["action_mask"].tobytes())
        table.step(None if over else any_step(seen, rng))
    state = pyspiel.load_game("cobblekey_" + game).new_initial_state()
    while not state.is_terminal() and state.move_number() < 250:
        state.apply_action(rng.choice(state.legal_actions()))
    twin = state.resample_from_infostate(0, rng.random)
    trace.update((state.information_state_string(0) + str(twin)).encode())
print(trace.hexdigest())
"""
    traces = {
        subprocess.check_output(
            [sys.executable, "-c", script],
            env=os.environ | {"PYTHONHASHSEED": seed},
            cwd=Path(__file__).parents[2],
        )
        for seed in ("1", "2")
    }
    assert len(traces) == 1


@each_game
def test_rendering(game, capsys):
    shown = {}
    for mode in ("ansi", "svg", "human"):
        table = env(game, render_mode=mode)
        table.reset(seed=1)
        table.play(table.game_state.legal_moves()[0])
        shown[mode] = table.render() if mode != "human" else capsys.readouterr().out
    assert shown["ansi"] == shown["human"].rstrip("\n")
    assert "scores: " in shown["ansi"]
    assert ElementTree.fromstring(shown["svg"]).tag.endswith("svg")


@pytest.mark.parametrize(
    "bad", [{"reward": "fun"}, {"seat": 2}, {"opponent": "me"}, {"render_mode": "3d"}, {"x": 1}]
)
def test_bad_settings_are_refused(bad):
    with pytest.raises(cobblekey.BadSetup):
        gymnasium.env("cobble", **bad)


@each_game
def test_gymnasium_checks_pass(game):
    check_env(gymnasium.env(game, seat=1), skip_render_check=True)


@each_game
def test_one_seat_is_paid_its_lead_against_any_bot(game):
    def opponent(*, seed):
        return cobblekey.bot("greedy", seed)

    seat, rng = gymnasium.env(game, opponent=opponent, seat=1, reward="score"), random.Random(1)
    (seen, _), total, over = seat.reset(seed=4), 0, False
    while not over:
        assert seat.game_state.to_move == 1
        seen, reward, over, _, _ = seat.step(any_step(seen, rng))
        total += reward
    assert total == seat.game_state.scores[1] - seat.game_state.scores[0] < 0


def test_an_illegal_action_forfeits_the_seat():
    seat = gymnasium.env("league")
    first = seat.reset(seed=1)
    assert seat.step(seat.action_masks().argmin())[1:] == (-1, True, False, {"illegal": True})
    with pytest.raises(ResetNeeded):
        seat.step(0)
    np.testing.assert_equal(seat.reset(seed=1), first)
