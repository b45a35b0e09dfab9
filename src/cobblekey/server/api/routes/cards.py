"""Routes about a table's Action Cards. They use the deck's make-up, which is no secret."""

from fastapi import APIRouter

from cobblekey.art import action_cards
from cobblekey.cards.explain import TraceJson, explain
from cobblekey.cards.translation import translated_material
from cobblekey.server.api.auth import AtTable
from cobblekey.server.api.dependencies import Language
from cobblekey.server.api.schemas import ActionCards, Trial
from cobblekey.tables.errors import Refusal

router = APIRouter(prefix="/tables/{code}")


@router.get("/cards")
async def table_cards(access: AtTable, language: Language) -> ActionCards:
    """Each Action Card with its picture and highlighted code, in the reader's language."""
    table = access.table
    if not table.rules.has_card_code:
        return {"actions": {}}
    material = translated_material(table.rules.material(), language)
    return {"actions": await table.compute(lambda: action_cards(material))}


@router.post("/trace")
async def table_trace(access: AtTable, body: Trial) -> TraceJson:
    """Run an Action Card's code on some cards, line by line."""
    table = access.table
    if not table.rules.has_card_code:
        raise Refusal("no_card_code", game=table.rules.game)
    material = table.rules.material()
    return await table.compute(lambda: explain(material, body.action, body.cards))
