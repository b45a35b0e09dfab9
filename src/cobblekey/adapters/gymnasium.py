"""One seat of a game as a Gymnasium environment, with bots in the others."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from numpy.typing import NDArray

from cobblekey.adapters.encoders.base import Observation
from cobblekey.adapters.extras import needs
from cobblekey.bots import bot, levels_for
from cobblekey.core import validate
from cobblekey.core.errors import IllegalMove
from cobblekey.core.state import STOPPED, State

with needs("Gymnasium and PettingZoo", extra="pettingzoo"):
    import gymnasium

    from cobblekey.adapters import pettingzoo

__all__ = ["env"]

Opponent = str | Callable[..., Any]
FORFEIT = -1.0


def env(
    game: str,
    players: int | None = None,
    *,
    opponent: Opponent = "greedy",
    seat: int = 0,
    **options: Any,
) -> "SeatEnv":
    """``opponent`` is a level, or a callable that takes ``seed`` as a keyword and returns a bot.

    It fills every other seat, a teammate's too. Other keywords are those of ``pettingzoo.env``.
    """
    return SeatEnv(pettingzoo.env(game, players, **options), opponent, seat)


class SeatEnv(gymnasium.Env[Observation, Any]):
    def __init__(self, inner: pettingzoo.GameEnv, opponent: Opponent, seat: int) -> None:
        self.metadata = {key: inner.metadata[key] for key in ("render_modes", "render_fps")}
        self._inner = inner
        self._seat = validate.number(seat, "seat", 0, len(inner.possible_agents) - 1)
        self._agent = inner.possible_agents[seat]
        if not callable(opponent):
            levels = levels_for(inner.game_state.game)
            opponent = partial(bot, validate.choice(opponent, "opponent", levels))
        self._opponent = opponent
        self._bots: list[Any] = []
        self._pending_reward = 0.0
        self._playing = False
        self.encoding = inner.encoding
        # The inner environment would print the next mover's hand, so this one renders instead.
        self.render_mode = inner.render_mode
        inner.render_mode = None
        self.action_space = inner.action_space(self._agent)
        self.observation_space = inner.observation_space(self._agent)

    @property
    def game_state(self) -> State:
        return self._inner.game_state

    def reset(
        self, *, seed: int | None = None, options: Mapping[str, object] | None = None
    ) -> tuple[Observation, dict[str, object]]:
        super().reset(seed=seed)
        deal, *seeds = map(int, self.np_random.integers(2**63, size=self.game_state.players + 1))
        self._inner.reset(deal if seed is None else seed)
        self._bots = [self._opponent(seed=each) for each in seeds]
        # What the others score before this seat's first turn is added to its first reward.
        self._pending_reward = self._let_others_play()
        self._playing = True
        return self._observe(), {}

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, object]]:
        """An action outside the mask forfeits, since not every learner can use a mask."""
        inner = self._inner
        if not self._playing:
            raise gymnasium.error.ResetNeeded
        reward = self._pending_reward
        self._pending_reward = 0.0
        if not self.game_state.is_over:
            try:
                inner.step(action)
            except IllegalMove:
                # A float or a batch is a bug in the caller, which a lost game would hide.
                if not self.action_space.contains(action):
                    raise
                self._playing = False
                return self._observe(), FORFEIT, True, False, {"illegal": True}
            reward += inner.rewards[self._agent] + self._let_others_play()
        self._playing = not self.game_state.is_over
        stopped = self.game_state.ending == STOPPED
        if self.render_mode == "human":
            self.render()
        terminated = not self._playing and not stopped
        return self._observe(), reward, terminated, stopped, {}

    def action_masks(self) -> NDArray[Any]:
        """The mask as booleans, under the name that maskable learners look for."""
        return self._observe()["action_mask"].astype(bool)

    def render(self) -> Any:
        return self._inner.show(self._seat, self.render_mode)

    def _observe(self) -> Observation:
        seen = self._inner.observe(self._agent)
        if self.game_state.is_over:
            # A vector environment asks for one more action, and ignores it. No learner can sample
            # that from an empty mask.
            seen["action_mask"][:] = 1
        return seen

    def _let_others_play(self) -> float:
        inner = self._inner
        reward = 0.0
        while not inner.game_state.is_over and (seat := inner.game_state.to_move) != self._seat:
            inner.play(self._bots[seat].choose(inner.view(seat)))
            reward += inner.rewards[self._agent]
        return reward
