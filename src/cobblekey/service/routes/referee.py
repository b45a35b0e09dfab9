"""Routes for refereeing a game of real cards. Nothing is stored."""

from functools import partial

from cobblekey.cards.explain import TraceJson, explain
from cobblekey.service.host import Host
from cobblekey.service.json_text import as_json
from cobblekey.service.routing import Router, Written
from cobblekey.service.schemas import RequestBody, Trial, Word
from cobblekey.service.tasks.referee_tasks import RefereeDeck, referee_deck

router = Router("/api/referee")


class RefereeDeckRequest(RequestBody):
    deck: dict[str, object] | None = None


class RefereeTrial(Trial):
    """It brings one card's kind and code, so that a large deck is sent only once."""

    kind: Word
    code: str


@router.post("/cards")
async def referee_cards(host: Host, body: RefereeDeckRequest) -> Written[RefereeDeck]:
    """A deck's Action Cards, drawn, and what its Number Cards score."""
    job = partial(as_json, partial(referee_deck, body.deck, host.language))
    return Written(await host.executor.run(job, "referee cards"))


@router.post("/trace")
async def referee_trace(host: Host, body: RefereeTrial) -> TraceJson:
    """The verdict on a run, line by line."""
    card = {"id": body.action, "kind": body.kind, "points": 1, "code": body.code}
    job = partial(explain, {"actions": [card]}, body.action, body.cards)
    return await host.executor.run(job, "referee trace")
