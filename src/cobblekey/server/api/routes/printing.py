"""Routes that answer with a PDF. Nothing is stored, and a deck is data, never a file's path."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from fastapi import APIRouter, Request, Response

from cobblekey import printing
from cobblekey.learning.puzzles import Puzzle
from cobblekey.server.api.dependencies import services_of
from cobblekey.server.api.schemas import Body, Word
from cobblekey.server.language import language_of
from cobblekey.server.workers.task_pool import TaskPool

T = TypeVar("T")

router = APIRouter(prefix="/print")


class Pdf(Response):
    media_type = "application/pdf"


class Order(Body):
    game: Word
    paper: Word = "a4"
    low_ink: bool = False
    language: Word | None = None


class GameOrder(Order):
    deck: dict[str, Any] | None = None
    backs: bool = True


class WorksheetOrder(Order):
    puzzles: int = printing.PUZZLES
    seed: int | None = None
    level: int | None = None
    topic: Word | None = None


@router.post("", response_class=Pdf)
async def game(order: GameOrder, request: Request) -> Response:
    """A game's rules sheet, score pad and cards."""
    style = _style(order, request)
    make = partial(printing.game_pdf, order.game, style, order.deck, backs=order.backs)
    return _download(await _typeset(make, request), order.game)


@router.post("/worksheets", response_class=Pdf)
async def worksheets(order: WorksheetOrder, request: Request) -> Response:
    """Puzzles, and their answer key."""
    style = _style(order, request)
    sheets = printing.Worksheets(order.game, order.puzzles, order.seed, order.level, order.topic)
    made: list[Puzzle] = []
    # A Codinca puzzle can take seconds, so hints get their turn between one and the next.
    while len(made) < sheets.count:
        made.append(await _in_turn(partial(sheets.puzzle_after, made), request))
    content = await _typeset(partial(sheets.pdf, style, made), request)
    return _download(content, f"{order.game}-worksheets")


def _style(order: Order, request: Request) -> printing.Style:
    return printing.Style(order.paper, order.low_ink, order.language or language_of(request))


async def _in_turn(work: Callable[[], T], request: Request) -> T:
    workshop: TaskPool = services_of(request).task_pool
    async with workshop.low_priority:
        return await workshop.run(work)


async def _typeset(work: Callable[[], bytes], request: Request) -> bytes:
    """A large PDF takes many seconds and much memory, so each has a process that then ends."""
    press: TaskPool = services_of(request).pdf_pool
    async with press.low_priority:
        try:
            return await press.run(work)
        finally:
            press.close()


def _download(content: bytes, name: str) -> Response:
    disposition = f'attachment; filename="{name}.pdf"'
    return Pdf(content, headers={"Cache-Control": "no-store", "Content-Disposition": disposition})
