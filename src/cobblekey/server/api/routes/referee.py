"""Routes for refereeing a game of real cards. Nothing is stored."""

from functools import partial

from fastapi import APIRouter, Response

from cobblekey.cards.explain import TraceJson, explain
from cobblekey.server.api.dependencies import Language, ServicesDep
from cobblekey.server.api.responses import JsonResponse
from cobblekey.server.api.schemas import Body, Trial, Word
from cobblekey.server.json_text import as_json
from cobblekey.server.workers.referee_tasks import RefereeDeck, referee_deck

router = APIRouter(prefix="/referee")


class RefereeDeckRequest(Body):
    deck: dict[str, object] | None = None


class RefereeTrial(Trial):
    """It brings one card's kind and code, so that a large deck is sent only once."""

    kind: Word
    code: str


@router.post("/cards", response_model=RefereeDeck)
async def referee_cards(
    body: RefereeDeckRequest, services: ServicesDep, language: Language
) -> Response:
    """A deck's Action Cards, drawn, and what its Number Cards score."""
    job = partial(as_json, partial(referee_deck, body.deck, language))
    return JsonResponse(await services.task_pool.run(job, "referee cards"))


@router.post("/trace")
async def referee_trace(body: RefereeTrial, services: ServicesDep) -> TraceJson:
    """The verdict on a run, line by line."""
    card = {"id": body.action, "kind": body.kind, "points": 1, "code": body.code}
    job = partial(explain, {"actions": [card]}, body.action, body.cards)
    return await services.task_pool.run(job, "referee trace")
