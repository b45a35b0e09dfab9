"""Routes that answer with a PDF. Nothing is stored, and a deck is data, never a file's path."""

from functools import partial

from fastapi import APIRouter, Response

from cobblekey import printing
from cobblekey.server.api.dependencies import Language, ServicesDep
from cobblekey.server.api.pdf import PDF_RESPONSES, PrintStyle, download
from cobblekey.service.schemas import Word

router = APIRouter(prefix="/print", responses=PDF_RESPONSES)


class PrintRequest(PrintStyle):
    game: Word


class GamePrintRequest(PrintRequest):
    deck: dict[str, object] | None = None
    backs: bool = True


class WorksheetPrintRequest(PrintRequest):
    puzzles: int = printing.PUZZLES
    seed: int | None = None
    level: int | None = None
    topic: Word | None = None


class WritingPrintRequest(PrintStyle):
    unit: Word
    exercises: int = printing.EXERCISES
    seed: int | None = None


@router.post("", response_class=Response)
async def game(body: GamePrintRequest, services: ServicesDep, language: Language) -> Response:
    """A game's rules sheet, score pad and cards."""
    make = partial(printing.game_pdf, body.game, body.style(language), body.deck, backs=body.backs)
    return download(await services.pdf_pool.run(make, "game PDF"), body.game)


@router.post("/worksheets", response_class=Response)
async def worksheets(
    body: WorksheetPrintRequest, services: ServicesDep, language: Language
) -> Response:
    """Puzzles, and their answer key."""
    style = body.style(language)
    sheets = printing.Worksheets(body.game, body.puzzles, body.seed, body.level, body.topic)
    make = partial(sheets.pdf, style)
    return download(await services.pdf_pool.run(make, "worksheets"), f"{body.game}-worksheets")


@router.post("/writing", response_class=Response)
async def writing(body: WritingPrintRequest, services: ServicesDep, language: Language) -> Response:
    """A unit's writing exercises, and their answer key."""
    sheets = printing.WritingSheets(body.unit, body.exercises, body.seed)
    make = partial(sheets.pdf, body.style(language))
    return download(await services.pdf_pool.run(make, "writing sheets"), f"{body.unit}-writing")
