"""The registry of games, and the ways to start one or read one in.

To add a game, give it a folder with a subclass of ``core.rules.Rules``, and a loader in ``GAMES``.
"""

from collections.abc import Mapping

from cobblekey.core import start, validate
from cobblekey.core.registry import Registry
from cobblekey.core.rules import AnyRules
from cobblekey.core.state import State, View
from cobblekey.core.view_json import read_view


def _cobble() -> type[AnyRules]:
    from cobblekey.games.cobble.rules import Cobble

    return Cobble


def _league() -> type[AnyRules]:
    from cobblekey.games.league.rules import League

    return League


def _codinca() -> type[AnyRules]:
    from cobblekey.games.codinca.rules import Codinca

    return Codinca


GAMES = Registry({"cobble": _cobble, "league": _league, "codinca": _codinca})
"""Each game's rules by name, in the order that menus list them."""


def new_game(
    game: str, players: int | None = None, seed: int | None = None, **options: object
) -> State:
    """Deal a game. ``players`` defaults to the fewest that can play. Raises ``BadSetup``."""
    return start.deal(GAMES[validate.choice(game, "game", GAMES)], players, seed, options)


def from_position(position: Mapping[str, object], seed: int | None = 0, **options: object) -> State:
    """Start from a position's JSON. Raises ``BadSetup``."""
    return start.load(GAMES, position, seed, options)


def from_record(record: Mapping[str, object]) -> State:
    """Replay what ``State.record`` wrote, in this or any earlier release. Raises ``BadRecord``."""
    return start.replay(GAMES, record)


def view_from_json(data: Mapping[str, object]) -> View:
    """The view that gave this ``to_json()``, as a table's ``view`` is. Raises ``BadSetup``."""
    return read_view(GAMES, data)
