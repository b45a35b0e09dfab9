"""What Gymnasium's own wrappers and vector environments need of the adapters."""

import random

import numpy as np
import pytest
from gymnasium.vector import SyncVectorEnv
from gymnasium.wrappers import FlattenObservation, RescaleObservation

from cobblekey.adapters import gymnasium, pettingzoo
from tests.adapters.setups import FUSSY_DECK, GAMES, SETTINGS, any_step

FINED = ("cobble", 2, {"deck": FUSSY_DECK, "referee": "challenge", "challenge_penalty": 50})


@pytest.mark.parametrize(("game", "players", "options"), [*SETTINGS, FINED])
def test_every_observation_is_within_its_bounds(game, players, options):
    env, rng = pettingzoo.env(game, players, max_moves=150, **options), random.Random(1)
    env.reset(seed=1)
    for agent in env.agent_iter():
        seen, _, terminated, truncated, _ = env.last()
        assert env.observation_space(agent).contains(seen)
        env.step(None if terminated or truncated else any_step(seen, rng))


@pytest.mark.parametrize("game", GAMES)
def test_a_rescaled_observation_can_be_scaled_back(game):
    plain = FlattenObservation(gymnasium.env(game))
    scaled = RescaleObservation(
        FlattenObservation(gymnasium.env(game)), np.float32(-1), np.float32(1)
    )
    low, high = (
        each.astype(float) for each in (plain.observation_space.low, plain.observation_space.high)
    )
    rng = random.Random(1)
    seen, rescaled = (env.reset(seed=1)[0] for env in (plain, scaled))
    for _ in range(30):
        assert np.array_equal(np.rint((rescaled + 1.0) / 2 * (high - low) + low), seen)
        action = rng.choice(plain.unwrapped.action_masks().nonzero()[0])
        seen, _, terminated, _, _ = plain.step(action)
        rescaled = scaled.step(action)[0]
        if terminated:
            break
    assert np.mean(high - low == 1) > 0.9


@pytest.mark.parametrize("max_moves", [1, 9])
def test_a_masked_loop_runs_a_vector_environment_through_many_episodes(max_moves):
    envs = SyncVectorEnv([lambda: gymnasium.env("codinca", max_moves=max_moves)] * 2)
    seen, _ = envs.reset(seed=1)
    rng = np.random.default_rng(1)
    episodes = 0
    for _ in range(30):
        assert np.array_equal(envs.call("action_masks"), seen["action_mask"])
        actions = [rng.choice(np.flatnonzero(mask)) for mask in seen["action_mask"]]
        seen, _, terminated, truncated, info = envs.step(actions)
        assert "illegal" not in info
        episodes += np.sum(terminated | truncated)
    assert episodes >= 6
