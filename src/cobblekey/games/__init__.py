"""The games, and the three ways into one. Rules are pure: no I/O, clock or global randomness."""

from collections.abc import Iterator, Mapping
from importlib import import_module
from typing import Any

from cobblekey.core import start, validate
from cobblekey.core.rules import AnyRules
from cobblekey.core.state import State


class _Games(Mapping[str, type[AnyRules]]):
    """Each game's rules by name. A program pays to import only the games that it plays."""

    _names = ("cobble", "league", "codinca")

    def __getitem__(self, name: str) -> type[AnyRules]:
        if name not in self._names:
            raise KeyError(name)
        rules: type[AnyRules] = getattr(import_module(f"{__name__}.{name}.rules"), name.title())
        return rules

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)


GAMES = _Games()


def new_game(
    game: str, players: int | None = None, seed: int | None = None, **options: Any
) -> State:
    """Deal a game. ``players`` defaults to the fewest that can play. Raises ``BadSetup``."""
    return start.deal(GAMES[validate.choice(game, "game", GAMES)], players, seed, options)


def from_position(position: Mapping[str, Any], seed: int | None = 0, **options: Any) -> State:
    """Start from a written position. Raises ``BadSetup``."""
    return start.load(GAMES, position, seed, options)


def from_record(record: Mapping[str, Any]) -> State:
    """Replay what ``State.record`` wrote, in this or any earlier release. Raises ``BadRecord``."""
    return start.replay(GAMES, record)
