"""Routes for the deck editor. The server keeps no deck: each request brings its own.

Decks are read in a worker process, so that no large file or slow code holds up a table.
"""

from base64 import b64decode
from typing import Annotated, Literal

from fastapi import APIRouter
from pydantic import Field

from cobblekey.core.errors import BadSetup
from cobblekey.decks.games import StandardDecks, standard_decks
from cobblekey.server.api.dependencies import Language, ServicesDep
from cobblekey.server.api.schemas import Body
from cobblekey.server.workers import deck_tasks
from cobblekey.server.workers.deck_tasks import DeckCheckReport, DeckReport, ExportedDeck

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


@router.post("/check")
async def check(body: DeckDraft, services: ServicesDep, language: Language) -> DeckCheckReport:
    """A deck tidied, with its faults and warnings. ``card`` picks an Action Card to study."""
    pool = services.task_pool
    async with pool.low_priority:
        return await pool.run(deck_tasks.check_deck, body.material, body.card, language)


@router.post("/import")
async def import_file(body: DeckFile, services: ServicesDep, language: Language) -> DeckReport:
    """Read a TOML, CSV or xlsx file, sent in base64."""
    try:
        content = b64decode(body.content, validate=True)
    except ValueError:
        raise BadSetup("deck_not_base64") from None
    pool = services.task_pool
    async with pool.low_priority:
        return await pool.run(deck_tasks.import_deck, content, body.name, language)


@router.post("/export")
async def export(body: DeckExport, services: ServicesDep) -> ExportedDeck:
    """A deck as a file, in base64. A deck with faults in its values is written as it is."""
    pool = services.task_pool
    async with pool.low_priority:
        return await pool.run(deck_tasks.export_deck, body.material, body.format)
