"""Routes about a table's Action Cards. They use the deck's make-up, which is no secret."""

from functools import partial

from fastapi import APIRouter, Response

from cobblekey.cards.explain import TraceJson, explain
from cobblekey.server.api.auth import AtTable, AtWholeTable
from cobblekey.server.api.dependencies import Language, ServicesDep
from cobblekey.server.api.responses import JsonResponse
from cobblekey.server.api.schemas import ActionCards, Trial
from cobblekey.server.classes import class_deck
from cobblekey.tables.errors import Refusal

router = APIRouter(prefix="/tables/{code}")


@router.get("/cards", response_model=ActionCards)
async def table_cards(access: AtWholeTable, services: ServicesDep, language: Language) -> Response:
    """Each Action Card with its picture and highlighted code, in the reader's language."""
    table = access.table
    if not table.rules.has_card_code:
        return JsonResponse(ActionCards(actions={}))
    material = table.rules.material()
    classroom = table.current.metadata.settings.classroom
    if classroom and (room := await services.classes.find(classroom)):
        material = class_deck.with_authors(room.state, material)
    return JsonResponse(await services.shared.drawn_cards(material, language, table.code))


@router.post("/trace")
async def table_trace(access: AtTable, body: Trial, services: ServicesDep) -> TraceJson:
    """Run an Action Card's code on some cards, line by line."""
    table = access.table
    if not table.rules.has_card_code:
        raise Refusal("no_card_code", game=table.rules.game)
    job = partial(explain, table.rules.material(), body.action, body.cards)
    return await services.table_runner(job, table.code)
