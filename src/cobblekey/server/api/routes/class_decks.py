"""The teacher's routes for the decks that a class keeps, and for printing its pupils' cards."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Response
from pydantic import Field

from cobblekey import printing
from cobblekey.cards.deck import MAX_LENGTH
from cobblekey.server.api.auth import AsTeacher
from cobblekey.server.api.dependencies import Language, ServicesDep
from cobblekey.server.api.pdf import PDF_RESPONSES, PrintStyle, download
from cobblekey.server.api.responses import JsonResponse
from cobblekey.server.api.schemas import Body
from cobblekey.server.classes import class_deck, decks
from cobblekey.server.classes.decks import ClassDeck, ClassDecks, DeckAdded

router = APIRouter(prefix="/classes/{code}")


class NewClassDeck(Body):
    name: Annotated[str, Field(max_length=MAX_LENGTH["name"])]
    material: dict[str, object]


class ClassDeckPrintRequest(PrintStyle):
    backs: bool = True


@router.get("/decks")
async def list_decks(room: AsTeacher, services: ServicesDep) -> ClassDecks:
    return await decks.listing(services.store, room)


@router.post("/decks")
async def add_deck(room: AsTeacher, body: NewClassDeck, services: ServicesDep) -> DeckAdded:
    """Keep a deck with the class. One with a fault is refused."""
    return await decks.add(services.store, services.task_pool, room, body.name, body.material)


@router.get("/decks/{deck}", response_model=ClassDeck)
async def read_deck(room: AsTeacher, deck: str, services: ServicesDep) -> Response:
    """A stored deck, or with the id ``class``, the approved cards."""
    return JsonResponse(ClassDeck(material=await decks.material(services.store, room, deck)))


@router.delete("/decks/{deck}")
async def remove_deck(room: AsTeacher, deck: str, services: ServicesDep) -> ClassDecks:
    return await decks.remove(services.store, room, deck)


@router.post("/print", response_class=Response, responses=PDF_RESPONSES)
async def print_class_deck(
    room: AsTeacher, body: ClassDeckPrintRequest, services: ServicesDep, language: Language
) -> Response:
    """One of each approved card, with its author's nickname."""
    deck = class_deck.approved_cards(room.state)
    names = class_deck.authors(room.state, deck)
    make = partial(printing.authored_cards_pdf, deck, names, body.style(language), backs=body.backs)
    return download(await services.pdf_pool.run(make, "class deck PDF"), "class-deck")
