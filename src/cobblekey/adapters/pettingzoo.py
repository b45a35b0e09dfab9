"""The games as PettingZoo AEC environments."""

import json
import random
from collections.abc import Mapping
from typing import Any, ClassVar

import numpy as np

from cobblekey.adapters.draft import Draft
from cobblekey.adapters.encoders.base import Observation
from cobblekey.adapters.encoding import Encoding, rules_for
from cobblekey.adapters.extras import needs
from cobblekey.adapters.rewards import MAX_MOVES, REWARDS
from cobblekey.art.pictures import picture
from cobblekey.core import start, validate
from cobblekey.core.errors import IllegalMove
from cobblekey.core.move import Move
from cobblekey.core.state import STOPPED, State, View

with needs("PettingZoo", extra="pettingzoo"):
    from gymnasium import spaces
    from pettingzoo import AECEnv

__all__ = ["env"]

RENDER_MODES = ("ansi", "human", "svg")


def env(
    game: str,
    players: int | None = None,
    *,
    reward: str = "win",
    render_mode: str | None = None,
    max_moves: int = MAX_MOVES,
    **options: Any,
) -> "GameEnv":
    """An AEC environment. Options are those of ``new_game``. Raises ``BadSetup``."""
    return GameEnv(game, players, reward, render_mode, max_moves, options)


class GameEnv(AECEnv):  # type: ignore[misc]
    """An agent keeps the turn until its steps spell a move. ``game_state`` is the game so far."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": "cobblekey_v0",
        "render_modes": list(RENDER_MODES),
        "is_parallelizable": False,
        "render_fps": 2,
    }

    def __init__(
        self,
        game: str,
        players: int | None,
        reward: str,
        render_mode: str | None,
        max_moves: int,
        options: Mapping[str, object],
    ) -> None:
        super().__init__()
        self._rules = rules_for(game, players, options)
        self._returns_of = REWARDS[validate.choice(reward, "reward", REWARDS)]
        self._max_moves = validate.number(max_moves, "max_moves", 1)
        if render_mode is not None:
            validate.choice(render_mode, "render_mode", RENDER_MODES)
        self.render_mode = render_mode
        self.possible_agents = [f"player_{seat}" for seat in range(self._rules.players)]
        self._seeds = random.Random()
        self._draft: Draft | None = None
        self.reset()
        self.encoding = Encoding(self.view(None))
        self._encoder = self.encoding._encoder
        steps = len(self._encoder.steps)
        low, high = self._encoder.bounds(self._max_moves)
        self.action_spaces = {agent: spaces.Discrete(steps) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(low, high, dtype=np.float32),
                action_mask=spaces.Box(0, 1, (steps,), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Mapping[str, object] | None = None) -> None:
        """Deal as ``new_game`` does for this seed, which also settles the deals that follow."""
        state = start.deal_by(self._rules, self._seeds.getrandbits(64) if seed is None else seed)
        if seed is not None:
            self._seeds.seed(int(seed))
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.infos: dict[str, dict[str, object]] = {agent: {} for agent in self.agents}
        self._skip_agent_selection = None
        self._returns = [0.0] * len(self.agents)
        self._moves = 0
        self._set_state(state)

    def view(self, seat: int | None) -> View:
        if seat not in self._views:
            self._views[seat] = self.game_state.view(seat)
        return self._views[seat]

    def observe(self, agent: str) -> Observation:
        seat = self.possible_agents.index(agent)
        draft = self._current_draft() if seat == self.game_state.to_move else None
        return self._encoder.observe(self.view(seat), draft)

    def step(self, action: Any) -> None:
        """An action outside the mask raises ``IllegalMove`` and changes nothing."""
        if not self.agents:
            raise IllegalMove("game_over")
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        draft = self._current_draft().then(action)
        if draft.move:
            self.play(draft.move)
        else:
            self._draft = draft
            self._cumulative_rewards[agent] = 0.0
            self._clear_rewards()

    def play(self, move: Move | str) -> None:
        """Make a whole move for the agent whose turn it is, in place of its steps."""
        state = self.game_state.play(move)
        self._moves += 1
        if self._moves >= self._max_moves and not state.is_over:
            state = state.stop()
        returns = self._returns_of(self._rules, state)
        self._cumulative_rewards[self.agent_selection] = 0.0
        gains = zip(self.agents, returns, self._returns, strict=True)
        self.rewards = {agent: now - before for agent, now, before in gains}
        self._returns = returns
        self._accumulate_rewards()
        self._set_state(state)
        if self.render_mode == "human":
            self.render()

    def _set_state(self, state: State) -> None:
        self.game_state = state
        self.agent_selection = self.possible_agents[state.to_move]
        stopped = state.ending == STOPPED
        self.terminations = dict.fromkeys(self.agents, state.is_over and not stopped)
        self.truncations = dict.fromkeys(self.agents, stopped)
        self._views: dict[int | None, View] = {}
        self._draft = None

    def _current_draft(self) -> Draft:
        if self._draft is None:
            self._draft = self._encoder.draft(self.game_state.legal_moves())
        return self._draft

    def render(self) -> str | None:
        """The game as the seat to move sees it."""
        return self.show(self.game_state.to_move, self.render_mode)

    def show(self, seat: int, mode: str | None) -> str | None:
        if mode is None:
            return None
        view = self.view(seat)
        if mode == "svg":
            return picture([view])
        facts: dict[str, object] = {"seat": view.seat, "scores": view.scores, "ending": view.ending}
        facts |= self._rules.describe(view.observation)
        drawn = self._encoder.pictured_fields
        lines = [f"{name}: {json.dumps(fact)}" for name, fact in facts.items() if name not in drawn]
        text = "\n".join(self._encoder.picture(view) + lines)
        if mode == "ansi":
            return text
        print(text, end="\n\n")
        return None

    def close(self) -> None:
        """There is nothing to release."""
