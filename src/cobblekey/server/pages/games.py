"""The home page, the new-table form, the rules pages and a table's page."""

from functools import cache

from fastapi import APIRouter, Request, Response

from cobblekey.coach.tutorials import TUTORIALS
from cobblekey.games import GAMES
from cobblekey.server.api.dependencies import Language
from cobblekey.server.pages import rulebook
from cobblekey.server.pages.not_found import not_found
from cobblekey.server.pages.rendering import render

router = APIRouter()

# The menus of table settings. The first value is the default, and "" turns the setting off.
_SETTING_CHOICES = {
    "help": ("", "guided", "read"),
    "answer_seconds": (10, 20, 30, 60, ""),
    "turn_seconds": ("", 30, 60, 120, 300),
    "hints": ("on", ""),
}


@router.get("/")
def home(request: Request) -> Response:
    return render(request, "home.html", tutorial_games=list(TUTORIALS))


@router.get("/new")
def new_table(request: Request, game: str = "") -> Response:
    chosen = game if game in GAMES else next(iter(GAMES))
    return render(request, "new.html", chosen=chosen, teams=_teams(), settings=_SETTING_CHOICES)


@router.get("/rules/{game}")
def rules(request: Request, game: str, language: Language) -> Response:
    if not rulebook.has_rules_page(game):
        return not_found(request)
    sections = rulebook.sections(game, language)
    rules_games = list(rulebook.outline()["pages"])
    return render(request, "rules.html", game=game, sections=sections, rules_games=rules_games)


@router.get("/t/{code}")
def table(request: Request, code: str) -> Response:
    return render(request, "table.html", code=code.upper())


@cache
def _teams() -> dict[str, dict[int, tuple[tuple[int, ...], ...]]]:
    """The seats that play together, by game and number of players."""
    return {
        name: {count: game.set_up(count, {}).teams() for count in game.player_counts}
        for name, game in GAMES.items()
    }
