"""The deck editor's page."""

from fastapi import APIRouter, Request, Response

from cobblekey.server.pages.rendering import render

router = APIRouter()


@router.get("/decks")
def decks(request: Request) -> Response:
    return render(request, "decks.html")
