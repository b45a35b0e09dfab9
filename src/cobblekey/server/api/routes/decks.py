"""Routes for the deck editor. The server keeps no deck: each request brings its own.

Decks are read in a worker process, so that no large file or slow code holds up a table.
"""

from functools import partial
from typing import Annotated, Literal

from fastapi import APIRouter, Response
from pydantic import Field

from cobblekey.decks.games import StandardDecks, standard_decks
from cobblekey.server.api.dependencies import Language, ServicesDep
from cobblekey.server.api.responses import JsonResponse
from cobblekey.server.api.schemas import Body
from cobblekey.server.workers import deck_tasks
from cobblekey.server.workers.deck_tasks import DeckCheckReport, DeckReport, ExportedDeck
from cobblekey.service.json_text import as_json

router = APIRouter(prefix="/decks")


class DeckDraft(Body):
    material: dict[str, object]
    card: Annotated[int, Field(ge=0)] | None = None


class DeckFile(Body):
    name: Annotated[str, Field(max_length=255)] = ""
    content: str


class DeckExport(Body):
    material: dict[str, object]
    format: Literal["toml", "csv", "xlsx"]


@router.get("/standard")
def standard(language: Language) -> StandardDecks:
    """The standard cards and Codinca data, for a deck of one's own to start from."""
    return standard_decks(language)


@router.post("/check", response_model=DeckCheckReport)
async def check(body: DeckDraft, services: ServicesDep, language: Language) -> Response:
    """A deck tidied, with its faults and warnings. ``card`` picks an Action Card to study."""
    job = partial(deck_tasks.check_deck, body.material, body.card, language)
    return JsonResponse(await services.task_pool.run(partial(as_json, job), "deck check"))


@router.post("/import", response_model=DeckReport)
async def import_file(body: DeckFile, services: ServicesDep, language: Language) -> Response:
    """Read a TOML, CSV or xlsx file, sent in base64."""
    job = partial(deck_tasks.import_deck, body.content, body.name, language)
    return JsonResponse(await services.task_pool.run(partial(as_json, job), "deck import"))


@router.post("/export", response_model=ExportedDeck)
async def export(body: DeckExport, services: ServicesDep) -> Response:
    """A deck as a file, in base64. A deck with faults in its values is written as it is."""
    job = partial(deck_tasks.export_deck, body.material, body.format)
    return JsonResponse(await services.task_pool.run(partial(as_json, job), "deck export"))
