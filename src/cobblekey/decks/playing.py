"""Starting a game with a deck file of any format."""

import warnings
from os import PathLike
from typing import Any

from cobblekey.core import validate
from cobblekey.core.errors import BadSetup
from cobblekey.core.state import State
from cobblekey.games import GAMES
from cobblekey.games import new_game as deal


def new_game(
    game: str, players: int | None = None, seed: int | None = None, **options: Any
) -> State:
    """Deal a game. ``players`` defaults to the fewest that can play. Raises ``BadSetup``.

    The option ``deck``, or ``data`` for Codinca, is a mapping or a TOML, CSV or xlsx file.
    """
    option = GAMES[validate.choice(game, "game", GAMES)].material_option
    if isinstance(options.get(option), str | PathLike):
        options[option] = material_in(options[option], game)
    return deal(game, players, seed, **options)


def material_in(path: str | PathLike[str], game: str) -> dict[str, Any]:
    """A file's cards, for this game. Whatever was guessed or skipped is a Python warning."""
    # Most programs read no file, and should not pay to import the readers.
    from cobblekey.decks.reading import read_file

    reading = read_file(path)
    material = reading.sound()
    if (reading.kind == "codinca") != (game == "codinca"):
        raise BadSetup("deck_other_game", game=game)
    for warning in reading.warnings:
        warnings.warn(str(warning.error()), stacklevel=3)
    return material
