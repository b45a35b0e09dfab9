"""Which bots each game has. A game with no entry has only the level ``random``."""

from collections.abc import Mapping
from typing import NamedTuple

from cobblekey.bots.estimates import Estimator
from cobblekey.bots.strategy import Strategy, at_random
from cobblekey.core.errors import BadSetup
from cobblekey.core.registry import Registry

LEVELS = ("random", "greedy", "beginner", "easy", "medium", "hard", "master")


class GameBots(NamedTuple):
    """A game's strategies by level.

    ``fallbacks`` is for the levels whose first move is slow, such as one that compiles: each has a
    quick strategy that may play in its place until ``warm_up`` is done.
    """

    strategies: Mapping[str, Strategy]
    fallbacks: Mapping[str, Strategy] = {}
    estimator: Estimator | None = None


def _cobble() -> GameBots:
    from cobblekey.bots.cobble import FALLBACKS, MASTER, STRATEGIES

    return GameBots(STRATEGIES, FALLBACKS, MASTER.estimate)


def _league() -> GameBots:
    from cobblekey.bots.league import FALLBACKS, MASTER, STRATEGIES

    return GameBots(STRATEGIES, FALLBACKS, MASTER.estimate)


def _codinca() -> GameBots:
    from cobblekey.bots.codinca import FALLBACKS, STRATEGIES, estimate

    return GameBots(STRATEGIES, FALLBACKS, estimate)


BOTS = Registry({"cobble": _cobble, "league": _league, "codinca": _codinca})


def levels_for(game: str) -> tuple[str, ...]:
    """The levels that can play a game, weakest first."""
    strategies = _strategies(game)
    return tuple(level for level in LEVELS if level in strategies)


def strategy_for(game: str, level: str) -> Strategy:
    """Raises ``BadSetup`` if the game has no bot at this level."""
    strategy = _strategies(game).get(level)
    if strategy is None:
        raise BadSetup("bot_no_level", game=game, level=level, levels=list(levels_for(game)))
    return strategy


def fallbacks(game: str) -> Mapping[str, Strategy]:
    """What may play for each of a game's slow-starting levels until ``warm_up`` is done."""
    return BOTS[game].fallbacks if game in BOTS else {}


def estimator_for(game: str) -> Estimator | None:
    """What gives ``master``'s chances of winning, if the game has that level."""
    return BOTS[game].estimator if game in BOTS else None


def _strategies(game: str) -> dict[str, Strategy]:
    own = BOTS[game].strategies if game in BOTS else {}
    return {"random": at_random, **own}
