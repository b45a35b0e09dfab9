"""The addresses of the pages."""

from functools import cache

from fastapi import APIRouter, Request, Response
from starlette.concurrency import run_in_threadpool
from starlette.types import ASGIApp, Receive, Scope, Send

from cobblekey.games import GAMES
from cobblekey.server.language import language_of
from cobblekey.server.pages import rulebook
from cobblekey.server.pages.rendering import render

router = APIRouter()

# Each menu starts at its first value, and "" leaves the setting off.
_TERMS = {
    "help": ("", "guided", "read"),
    "answer_seconds": (10, 20, 30, 60, ""),
    "turn_seconds": ("", 30, 60, 120, 300),
    "hints": ("on", ""),
}


@router.get("/")
def home(request: Request) -> Response:
    return render(request, "home.html")


@router.get("/new")
def new_table(request: Request, game: str = "") -> Response:
    chosen = game if game in GAMES else next(iter(GAMES))
    return render(request, "new.html", chosen=chosen, teams=_teams(), terms=_TERMS)


@router.get("/rules/{game}")
def rules(request: Request, game: str) -> Response:
    if game not in rulebook.SECTIONS:
        return missing(request)
    sections = rulebook.sections(game, language_of(request))
    return render(request, "rules.html", game=game, sections=sections)


@router.get("/t/{code}")
def table(request: Request, code: str) -> Response:
    return render(request, "table.html", code=code.upper())


def missing(request: Request) -> Response:
    return render(request, "missing.html", 404)


def with_missing_page(refuse: ASGIApp) -> ASGIApp:
    """Answers an unknown address with a page, but leaves the API and sockets to ``refuse``."""

    async def answer(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["path"].startswith("/api/"):
            await refuse(scope, receive, send)
        else:
            page = await run_in_threadpool(missing, Request(scope))
            await page(scope, receive, send)

    return answer


@cache
def _teams() -> dict[str, dict[int, tuple[tuple[int, ...], ...]]]:
    """The seats that play together, by game and number of players."""
    return {
        name: {count: game.set_up(count, {}).teams() for count in game.player_counts}
        for name, game in GAMES.items()
    }
