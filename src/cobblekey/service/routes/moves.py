"""Routes for building a move and making it."""

from functools import partial

from cobblekey.service.access import TableAccess
from cobblekey.service.errors import StaleMove
from cobblekey.service.host import Host
from cobblekey.service.routing import Router
from cobblekey.service.schemas import Draft, MoveRequest
from cobblekey.tables import player_view
from cobblekey.tables.errors import Conflict
from cobblekey.tables.messages import TableBody, TableGuide

router = Router("/api/tables/{code}")


@router.post("/moves", sends_deck=True)
async def make_move(
    host: Host, access: TableAccess, body: MoveRequest, legal: bool = True
) -> TableBody:
    """Make a move. It is stored before it is answered."""
    table, caller = access
    seat = caller.own_seat()
    try:
        after = await host.submit_move(table, seat, body.version, body.move)
    except Conflict as conflict:
        raise StaleMove(conflict, await table.body(table.current, caller, legal)) from None
    return await table.body(after, caller, legal)


@router.post("/guide")
async def guide(host: Host, access: TableAccess, body: Draft) -> TableGuide:
    """Where a half-built play stands, and every step that can follow."""
    table, caller = access
    job = partial(player_view.guide, table.current, caller, body.draft)
    return await host.tables.run_blocking(job, table.code)
