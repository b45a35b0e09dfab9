"""The pages of the tutorials and of a game's review."""

from fastapi import APIRouter, Request, Response

from cobblekey.coach.tutorials import has_tutorial
from cobblekey.core.messages import say
from cobblekey.server.api.dependencies import Language
from cobblekey.server.pages.not_found import not_found
from cobblekey.server.pages.rendering import render
from cobblekey.tables.codes import page_code

router = APIRouter()


@router.get("/tutorial/{game}")
def tutorial(request: Request, game: str, language: Language) -> Response:
    if not has_tutorial(game):
        return not_found(request)
    title = say("tutorial.title", {"game": game}, language)
    return render(request, "practice.html", script="coach/tutorial", title=title, code=game)


@router.get("/t/{code}/review")
def review(request: Request, code: str, language: Language) -> Response:
    title = say("coach.review.title", {}, language)
    return render(
        request, "practice.html", script="coach/review", title=title, code=page_code(code)
    )
