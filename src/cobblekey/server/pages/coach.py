"""The pages of the tutorials and of a game's review."""

from fastapi import APIRouter, Request, Response

from cobblekey.core.messages import say
from cobblekey.games import GAMES
from cobblekey.server.language import language_of
from cobblekey.server.pages.rendering import render
from cobblekey.server.pages.routes import missing

router = APIRouter()


@router.get("/tutorial/{game}")
def tutorial(request: Request, game: str) -> Response:
    if game not in GAMES:
        return missing(request)
    title = say("tutorial.title", {"game": game}, language_of(request))
    return render(request, "practice.html", script="coach/tutorial", title=title, code=game)


@router.get("/t/{code}/review")
def review(request: Request, code: str) -> Response:
    title = say("coach.review.title", {}, language_of(request))
    return render(request, "practice.html", script="coach/review", title=title, code=code.upper())
