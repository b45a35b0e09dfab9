"""Each game's art. A game that is not in ``GAME_ART`` gets neutral art, with no game's pieces."""

from collections.abc import Callable
from typing import NamedTuple

from cobblekey.art import covers, view_layouts
from cobblekey.art.drawing import Drawing, stored
from cobblekey.art.numbers import number_card
from cobblekey.art.tiles import tile
from cobblekey.core.messages import DEFAULT_LANGUAGE


class GameArt(NamedTuple):
    backdrop: str
    """The name of a stored drawing."""
    cover_pieces: Callable[[str], list[str]]
    """Takes the language."""
    emblem_colour: str
    emblem_pieces: tuple[Drawing, Drawing]
    """The one behind, then the one in front."""
    view_layout: view_layouts.ViewLayout


GAME_ART = {
    "cobble": GameArt(
        "backdrop-cobble",
        covers.cobble,
        "#BFE3DD",
        (number_card("b1"), number_card("g3")),
        view_layouts.cobble,
    ),
    "league": GameArt(
        "backdrop-league",
        covers.league,
        "#E3D7F8",
        (stored("avatar-2"), stored("avatar-3")),
        view_layouts.league,
    ),
    "codinca": GameArt(
        "backdrop-codinca",
        covers.codinca,
        "#FCE0C8",
        (tile("water", "stone"), tile("fire", "gold")),
        view_layouts.codinca,
    ),
}
NEUTRAL_ART = GameArt(
    "backdrop-neutral",
    covers.neutral,
    "#E6E1D6",
    (stored("avatar-1"), stored("avatar-bot")),
    view_layouts.scores_only,
)


def art_for(game: str) -> GameArt:
    return GAME_ART.get(game, NEUTRAL_ART)


def cover(game: str, language: str = DEFAULT_LANGUAGE) -> Drawing:
    """The picture that stands for a game. It is transparent, to lie on the game's colour."""
    art = art_for(game)
    backdrop = stored(art.backdrop)
    pieces = "".join(art.cover_pieces(language))
    return Drawing(backdrop.width, backdrop.height, backdrop.body + pieces)


def emblem(game: str) -> Drawing:
    """A small round badge: two of the game's pieces."""
    art = art_for(game)
    behind, in_front = art.emblem_pieces
    disc = f'<circle cx="52" cy="52" r="48" fill="{art.emblem_colour}"/>'
    return Drawing(104, 104, disc + behind.at(7, 14, 0.52, -10) + in_front.at(43, 36, 0.54, 9))
