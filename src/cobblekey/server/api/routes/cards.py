"""Routes about a table's Action Cards. They use the deck's make-up, which is no secret."""

from fastapi import APIRouter, Request, Response

from cobblekey.art import action_cards
from cobblekey.cards.explain import explain
from cobblekey.cards.wording import translated_material
from cobblekey.server.api.auth import authenticate, bearer
from cobblekey.server.api.responses import reply
from cobblekey.server.api.schemas import Trial
from cobblekey.server.language import language_of
from cobblekey.tables.errors import Refusal

router = APIRouter(prefix="/tables/{code}")


@router.get("/cards")
async def cards(request: Request, code: str) -> Response:
    """Each Action Card with its picture and highlighted code, in the reader's language."""

    table, _ = await authenticate(request, code, bearer(request))
    if not table.has_card_code:
        return reply({"actions": {}})
    material = translated_material(table.rules.material(), language_of(request))
    return reply({"actions": await table.compute(lambda: action_cards(material))})


@router.post("/trace")
async def trace(request: Request, code: str, body: Trial) -> Response:
    """Run an Action Card's code on some cards, line by line."""

    table, _ = await authenticate(request, code, bearer(request))
    if not table.has_card_code:
        raise Refusal("no_card_code", game=table.rules.game)
    material = table.rules.material()
    return reply(await table.compute(lambda: explain(material, body.action, body.cards)))
