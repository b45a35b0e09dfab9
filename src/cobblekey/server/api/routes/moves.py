"""Routes for building a move and making it."""

from fastapi import APIRouter, Request, Response

from cobblekey.server.api.auth import AtTable
from cobblekey.server.api.dependencies import ServicesDep
from cobblekey.server.api.responses import error_response
from cobblekey.server.api.schemas import Draft, MoveRequest
from cobblekey.server.classes import attempts
from cobblekey.tables import player_view
from cobblekey.tables.errors import Conflict
from cobblekey.tables.messages import TableBody, TableGuide

router = APIRouter(prefix="/tables/{code}")


@router.post("/moves", response_model=TableBody)
async def make_move(
    request: Request, access: AtTable, body: MoveRequest, services: ServicesDep, legal: bool = True
) -> TableBody | Response:
    """Make a move. It is stored before it is answered."""
    table, caller = access
    seat = caller.own_seat()
    try:
        after = await attempts.submit_move(services.classes, table, seat, body.version, body.move)
    except Conflict as conflict:
        return error_response(conflict, request, await table.body(table.current, caller, legal))
    return await table.body(after, caller, legal)


@router.post("/guide")
async def guide(access: AtTable, body: Draft) -> TableGuide:
    """Where a half-built play stands, and every step that can follow."""
    table, caller = access
    snapshot = table.current
    return await table.compute(lambda: player_view.guide(snapshot, caller, body.draft))
