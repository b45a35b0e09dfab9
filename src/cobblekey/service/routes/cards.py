"""Routes about a table's Action Cards. They use the deck's make-up, which is no secret."""

from functools import partial

from cobblekey.cards.explain import TraceJson, explain
from cobblekey.service.access import TableAccess
from cobblekey.service.host import Host
from cobblekey.service.json_text import to_text
from cobblekey.service.routing import Router, Written
from cobblekey.service.schemas import ActionCards, Trial
from cobblekey.tables.errors import Refusal

router = Router("/api/tables/{code}")


@router.get("/cards", sends_deck=True)
async def table_cards(host: Host, access: TableAccess) -> Written[ActionCards]:
    """Each Action Card with its picture and highlighted code, in the reader's language."""
    table = access.table
    if not table.rules.has_card_code:
        return Written(to_text(ActionCards(actions={})).encode())
    material = host.material_to_draw(table)
    return Written(await host.shared.drawn_cards(material, host.language, table.code))


@router.post("/trace")
async def table_trace(host: Host, access: TableAccess, body: Trial) -> TraceJson:
    """Run an Action Card's code on some cards, line by line."""
    table = access.table
    if not table.rules.has_card_code:
        raise Refusal("no_card_code", game=table.rules.game)
    job = partial(explain, table.rules.material(), body.action, body.cards)
    return await host.tables.run_blocking(job, table.code)
