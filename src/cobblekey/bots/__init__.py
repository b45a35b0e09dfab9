"""Players that choose from a view. Each game's ways of choosing are in a folder of its name."""

import random
from dataclasses import dataclass, field
from importlib import import_module

from cobblekey.bots.strategy import SearchLimit, Strategy, at_random, check_to_move
from cobblekey.core import validate
from cobblekey.core.errors import BadSetup, excerpt
from cobblekey.core.move import Move
from cobblekey.core.state import View

LEVELS = ("random", "greedy", "easy", "medium", "hard")
DEFAULT_SECONDS = 1.0


@dataclass(frozen=True)
class Bot:
    """A player at one level, for any game."""

    level: str
    allowance: SearchLimit
    _random: random.Random = field(repr=False, compare=False)

    def choose(self, view: View) -> Move:
        """A legal move for the view's seat, which must be the one to move."""
        check_to_move(view)
        strategies: dict[str, Strategy] = {"random": at_random}
        strategies |= import_module(f"{__name__}.{view.game}").STRATEGIES
        return strategies[self.level](view, self._random, self.allowance)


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
