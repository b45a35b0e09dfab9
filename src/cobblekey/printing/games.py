"""Each game's print-and-play PDF. A game that is not in ``PRINT_LAYOUTS`` cannot be printed."""

from collections.abc import Callable
from typing import NamedTuple

from cobblekey.core import validate
from cobblekey.core.direction import isolated
from cobblekey.core.errors import BadSetup
from cobblekey.games import GAMES
from cobblekey.printing import codinca_cards, deck_cards, score_pad
from cobblekey.printing.components import Components
from cobblekey.printing.rules_sheet import rules_sheet
from cobblekey.printing.style import Style
from cobblekey.printing.typesetter import typeset


class PrintLayout(NamedTuple):
    components: Callable[[object, Style, bool], Components]
    """Takes the material (None for the standard one), the style, and whether to print backs."""
    score_tables: Callable[[Style], list[score_pad.ScoreTable]]
    left_column: list[str]
    """Sections of the rules sheet, from ``rules_sheet.SECTIONS``."""
    right_column: list[str]


PRINT_LAYOUTS = {
    "cobble": PrintLayout(
        deck_cards.components,
        score_pad.player_tables,
        ["cards", "solving", "deal", "runs"],
        ["turn", "score", "challenge", "cobble_end"],
    ),
    "league": PrintLayout(
        deck_cards.components,
        score_pad.team_tables,
        ["cards", "solving", "teams"],
        ["league_turn", "silence", "challenge", "league_end"],
    ),
    "codinca": PrintLayout(
        codinca_cards.components,
        score_pad.key_tables,
        ["temple", "keys"],
        ["actions", "spirits", "claim", "no_undo", "codinca_end"],
    ),
}


def printable_games() -> list[str]:
    return [game for game in GAMES if game in PRINT_LAYOUTS]


def game_pdf(game: str, style: Style, material: object = None, *, backs: bool = True) -> bytes:
    """A rules sheet, a score pad, and the cards. Raises ``BadSetup``.

    ``material`` is a deck, or Codinca's data, as a mapping.
    """
    validate.choice(game, "game", GAMES)
    if game not in PRINT_LAYOUTS:
        raise BadSetup("print_no_layout", game=game)
    layout = PRINT_LAYOUTS[game]
    components = layout.components(material, style, backs)
    title = style.say(f"game.{game}")
    if components.name:
        title += f" · {isolated(components.name)}"
    content = {
        "title": title,
        "rules": rules_sheet(game, [layout.left_column, layout.right_column], components, style),
        "pad": score_pad.score_pad(game, layout.score_tables(style), style),
        "sheets": components.sheets,
    }
    return typeset("game", style, content)
