"""Starting a game with a deck file of any format."""

import warnings
from os import PathLike
from typing import TYPE_CHECKING, Any

from cobblekey.core import validate
from cobblekey.core.errors import BadSetup
from cobblekey.core.state import State
from cobblekey.games import GAMES
from cobblekey.games import new_game as deal

if TYPE_CHECKING:
    from cobblekey.decks.drafts import ValidMaterial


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


def material_in(path: str | PathLike[str], game: str) -> "ValidMaterial":
    """A file's cards, for this game. Whatever was guessed or skipped is a Python warning."""
    # Most programs read no file, and should not pay to import the readers.
    from cobblekey.decks.games import DECK_NEEDS
    from cobblekey.decks.reader import read_file

    validate.choice(game, "game", GAMES)
    if game not in DECK_NEEDS:
        raise BadSetup("deck_no_files", game=game)
    parsed = read_file(path)
    material = parsed.valid_material()
    if parsed.kind != DECK_NEEDS[game].kind:
        raise BadSetup("deck_other_game", game=game)
    for warning in parsed.warnings:
        warnings.warn(str(warning.error()), stacklevel=3)
    return material
