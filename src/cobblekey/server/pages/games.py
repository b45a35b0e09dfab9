"""The home page, the new-table form, the rules pages and a table's page."""

from fastapi import APIRouter, Request, Response

from cobblekey import printing
from cobblekey.coach.tutorials import TUTORIALS
from cobblekey.games import GAMES
from cobblekey.server.api.dependencies import Language
from cobblekey.server.pages import rulebook
from cobblekey.server.pages.course_links import outline
from cobblekey.server.pages.new_table import SETTING_CHOICES, game_form
from cobblekey.server.pages.not_found import not_found
from cobblekey.server.pages.rendering import render
from cobblekey.tables.codes import page_code

router = APIRouter()


@router.get("/")
def home(request: Request) -> Response:
    return render(request, "home.html", outline=outline(), tutorial_games=list(TUTORIALS))


@router.get("/new")
def new_table(request: Request, game: str = "") -> Response:
    chosen = game if game in GAMES else next(iter(GAMES))
    forms = {name: game_form(name) for name in GAMES}
    return render(request, "new.html", chosen=chosen, forms=forms, settings=SETTING_CHOICES)


@router.get("/rules/{game}")
def rules(request: Request, game: str, language: Language) -> Response:
    if not rulebook.has_rules_page(game):
        return not_found(request)
    return render(
        request,
        "rules.html",
        game=game,
        sections=rulebook.sections(game, language),
        rules_games=list(rulebook.outline()["pages"]),
        is_printable=game in printing.printable_games(),
        has_card_code=GAMES[game].has_card_code,
        fitted_points=getattr(GAMES[game], "fitted_points", None),
    )


@router.get("/t/{code}")
def table(request: Request, code: str) -> Response:
    return render(request, "table.html", code=page_code(code))
