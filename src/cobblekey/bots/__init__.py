"""Players that choose from a view. ``registry.py`` lists each game's strategies."""

import random
from dataclasses import dataclass, field

from cobblekey.bots.registry import LEVELS, fallbacks, levels_for, strategy_for
from cobblekey.bots.strategy import SearchLimit, check_to_move
from cobblekey.core import validate
from cobblekey.core.errors import BadSetup, excerpt
from cobblekey.core.move import Move
from cobblekey.core.state import View

__all__ = ["LEVELS", "Bot", "bot", "fallbacks", "levels_for"]

DEFAULT_SECONDS = 1.0


@dataclass(frozen=True)
class Bot:
    """A player at one level, for any game."""

    level: str
    limit: SearchLimit
    _random: random.Random = field(repr=False, compare=False)

    def choose(self, view: View) -> Move:
        """A legal move for the view's seat, which must be the one to move."""
        check_to_move(view)
        return strategy_for(view.game, self.level)(view, self._random, self.limit)


def bot(
    level: str, seed: int | None = None, seconds: float | None = None, effort: int | None = None
) -> Bot:
    """A bot that thinks for up to ``seconds`` (one by default), or repeatably for ``effort``."""
    validate.choice(level, "bot", LEVELS)
    if seconds is not None and not (isinstance(seconds, int | float) and 0 < seconds < 1e6):
        raise BadSetup("bot_seconds", found=excerpt(seconds))
    if effort is not None:
        validate.number(effort, "effort", 1)
    return Bot(level, SearchLimit(seconds or DEFAULT_SECONDS, effort), random.Random(seed))
