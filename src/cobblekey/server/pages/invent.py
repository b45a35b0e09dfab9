"""The pages for inventing a card, and the teacher's tab for those handed in."""

from fastapi import APIRouter, Request, Response

from cobblekey import printing
from cobblekey.cards.deck import KINDS
from cobblekey.server.pages.classes import render_tab
from cobblekey.server.pages.rendering import render
from cobblekey.server.workers.invent_tasks import MAX_TITLE
from cobblekey.tables.codes import page_code

router = APIRouter()


@router.get("/invent")
def alone(request: Request) -> Response:
    return in_class(request, "")


@router.get("/c/{code}/invent")
def in_class(request: Request, code: str) -> Response:
    return render(request, "invent.html", code=page_code(code), kinds=KINDS, max_title=MAX_TITLE)


@router.get("/teach/{code}/cards")
def handed_in(request: Request, code: str) -> Response:
    return render_tab(request, code, "cards", papers=printing.PAPERS)
