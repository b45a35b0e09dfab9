"""The registry of advisers. A game that is not listed has no hints and no reviews."""

from cobblekey.coach.advice import Adviser
from cobblekey.core.errors import BadSetup
from cobblekey.core.registry import Registry


def _cobble() -> Adviser:
    from cobblekey.coach.advisers.cobble import CobbleAdviser

    return CobbleAdviser()


def _league() -> Adviser:
    from cobblekey.coach.advisers.league import LeagueAdviser

    return LeagueAdviser()


def _codinca() -> Adviser:
    from cobblekey.coach.advisers.codinca import CodincaAdviser

    return CodincaAdviser()


ADVISERS = Registry[Adviser]({"cobble": _cobble, "league": _league, "codinca": _codinca})


def has_adviser(game: str) -> bool:
    return game in ADVISERS


def adviser_for(game: str) -> Adviser:
    """Raises ``BadSetup`` for a game that has none."""
    if not has_adviser(game):
        raise BadSetup("no_adviser", game=game)
    return ADVISERS[game]
