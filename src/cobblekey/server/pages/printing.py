"""The form for downloading a PDF."""

from babel import Locale
from fastapi import APIRouter, Request, Response

from cobblekey import printing
from cobblekey.cards.deck import KINDS, standard_deck
from cobblekey.core.messages import languages
from cobblekey.learning.puzzles import LEVELS
from cobblekey.server.pages.rendering import render

router = APIRouter()


@router.get("/print")
def print_form(request: Request, game: str = "") -> Response:
    games = list(printing.printable_games())
    cards = sorted(standard_deck().actions.values(), key=lambda card: KINDS.index(card.kind))
    return render(
        request,
        "print.html",
        games=games,
        chosen=game if game in games else games[0],
        papers=printing.PAPERS,
        puzzles=printing.PUZZLES,
        max_puzzles=printing.MAX_PUZZLES,
        levels=LEVELS,
        concepts=list(dict.fromkeys(card.concept for card in cards)),
        languages={code: Locale.parse(code).get_language_name() for code in languages()},
    )
