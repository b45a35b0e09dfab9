"""One seat of a game as a Gymnasium environment, with bots in the others."""

from collections.abc import Callable
from functools import partial
from typing import Any

from numpy.typing import NDArray

from cobblekey.adapters.encoders.base import Observation
from cobblekey.adapters.extras import needs
from cobblekey.bots import LEVELS, bot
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
) -> "Seat":
    """``opponent`` is a level, or a callable that takes ``seed`` as a keyword and returns a bot.

    It fills every other seat, a teammate's too. Other keywords are those of ``pettingzoo.env``.
    """
    return Seat(pettingzoo.env(game, players, **options), opponent, seat)


class Seat(gymnasium.Env[Observation, Any]):
    def __init__(self, table: pettingzoo.Table, opponent: Opponent, seat: int) -> None:
        self.metadata = {key: table.metadata[key] for key in ("render_modes", "render_fps")}
        self._table = table
        self._seat = validate.number(seat, "seat", 0, len(table.possible_agents) - 1)
        self._agent = table.possible_agents[seat]
        if not callable(opponent):
            opponent = partial(bot, validate.choice(opponent, "opponent", LEVELS))
        self._opponent = opponent
        self._bots: list[Any] = []
        self._owed, self._playing = 0.0, False
        self.encoding = table.encoding
        # The table would print the hand of whoever moves next, so this seat renders for itself.
        self.render_mode, table.render_mode = table.render_mode, None
        self.action_space = table.action_space(self._agent)
        self.observation_space = table.observation_space(self._agent)

    @property
    def game_state(self) -> State:
        return self._table.game_state

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        deal, *seeds = map(int, self.np_random.integers(2**63, size=self.game_state.players + 1))
        self._table.reset(deal if seed is None else seed)
        self._bots = [self._opponent(seed=each) for each in seeds]
        # What the others score before this seat's first turn is paid with its first step.
        self._owed, self._playing = self._let_others_play(), True
        return self._table.observe(self._agent), {}

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """An action outside the mask forfeits, since not every learner can use a mask."""
        table = self._table
        if not self._playing:
            raise gymnasium.error.ResetNeeded
        reward, self._owed = self._owed, 0.0
        if not self.game_state.is_over:
            try:
                table.step(action)
            except IllegalMove:
                # A float or a batch is a bug in the caller, which a lost game would hide.
                if not self.action_space.contains(action):
                    raise
                self._playing = False
                return table.observe(self._agent), FORFEIT, True, False, {"illegal": True}
            reward += table.rewards[self._agent] + self._let_others_play()
        self._playing = not self.game_state.is_over
        stopped = self.game_state.ending == STOPPED
        if self.render_mode == "human":
            self.render()
        return table.observe(self._agent), reward, not (self._playing or stopped), stopped, {}

    def action_masks(self) -> NDArray[Any]:
        """The mask as booleans, under the name that maskable learners look for."""
        return self._table.observe(self._agent)["action_mask"].astype(bool)

    def render(self) -> Any:
        return self._table.show(self._seat, self.render_mode)

    def _let_others_play(self) -> float:
        table, reward = self._table, 0.0
        while not table.game_state.is_over and (seat := table.game_state.to_move) != self._seat:
            table.play(self._bots[seat].choose(table.view(seat)))
            reward += table.rewards[self._agent]
        return reward
