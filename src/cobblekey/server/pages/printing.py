"""The pages for play on paper: the form for downloading a PDF, and the referee."""

from babel import Locale
from fastapi import APIRouter, Request, Response

from cobblekey import printing
from cobblekey.core.messages import languages
from cobblekey.learning.concepts import CONCEPTS
from cobblekey.learning.course.units import units
from cobblekey.learning.puzzles import LEVELS
from cobblekey.learning.puzzles.topics import unit_topic
from cobblekey.server.pages.rendering import render

router = APIRouter()


@router.get("/print")
def print_form(request: Request, game: str = "") -> Response:
    games = list(printing.printable_games())
    return render(
        request,
        "print.html",
        games=games,
        chosen=game if game in games else games[0],
        papers=printing.PAPERS,
        puzzles=printing.PUZZLES,
        max_puzzles=printing.MAX_PUZZLES,
        exercises=printing.EXERCISES,
        max_exercises=printing.MAX_EXERCISES,
        levels=LEVELS,
        units={unit_topic(unit): unit for unit in units().values()},
        concepts=CONCEPTS,
        languages={code: Locale.parse(code).get_language_name() for code in languages()},
    )


@router.get("/referee")
def referee(request: Request) -> Response:
    return render(request, "referee.html")
