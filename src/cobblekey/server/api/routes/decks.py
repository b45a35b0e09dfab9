"""Routes for the deck editor. The server keeps no deck: each request brings its own."""

from base64 import b64decode
from collections.abc import Callable
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Request, Response
from pydantic import Field

from cobblekey.cards.standard import standard_file
from cobblekey.cards.wording import translated_material
from cobblekey.core.errors import BadSetup
from cobblekey.decks.reading import read_mapping
from cobblekey.games import GAMES
from cobblekey.server.api.dependencies import services_of
from cobblekey.server.api.responses import reply
from cobblekey.server.api.schemas import Body
from cobblekey.server.language import language_of
from cobblekey.server.workers import deck_tasks
from cobblekey.server.workers.task_pool import TaskPool

router = APIRouter(prefix="/decks")


class DeckDraft(Body):
    material: dict[str, Any]
    card: Annotated[int, Field(ge=0)] | None = None


class DeckFile(Body):
    name: Annotated[str, Field(max_length=255)] = ""
    content: str


class DeckExport(Body):
    material: dict[str, Any]
    format: Literal["toml", "csv", "xlsx"]


@router.get("/standard")
def standard(request: Request) -> Response:
    """The standard cards and Codinca data, for a deck of one's own to start from."""
    cards = translated_material(standard_file(), language_of(request))
    data = GAMES["codinca"].set_up(2, {}).material()
    return reply({"cards": read_mapping(cards).material, "codinca": data})


@router.post("/check")
async def check(request: Request, body: DeckDraft) -> Response:
    """A deck tidied, with its faults and warnings. ``card`` picks an Action Card to study."""
    return await _answer(
        request, deck_tasks.checked, body.material, body.card, language_of(request)
    )


@router.post("/import")
async def import_file(request: Request, body: DeckFile) -> Response:
    """Read a TOML, CSV or xlsx file, sent in base64."""
    try:
        content = b64decode(body.content, validate=True)
    except ValueError:
        raise BadSetup("deck_not_base64") from None
    return await _answer(request, deck_tasks.imported, content, body.name, language_of(request))


@router.post("/export")
async def export(request: Request, body: DeckExport) -> Response:
    """A deck as a file, in base64. A deck with faults in its values is written as it is."""
    return await _answer(request, deck_tasks.exported, body.material, body.format)


async def _answer(request: Request, work: Callable[..., object], *arguments: object) -> Response:
    """The work is done in another process, so that no file or code holds up a table."""
    workshop: TaskPool = services_of(request).task_pool
    async with workshop.low_priority:
        return reply(await workshop.run(work, *arguments))
