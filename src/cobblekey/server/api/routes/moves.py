"""Routes for building a move and making it."""

from functools import partial

from fastapi import APIRouter, Request, Response

from cobblekey.server.api.auth import AtTable, AtWholeTable
from cobblekey.server.api.dependencies import ServicesDep
from cobblekey.server.api.responses import error_response
from cobblekey.server.api.schemas import Draft, MoveRequest
from cobblekey.server.classes import attempts
from cobblekey.server.workers.budget import finishing
from cobblekey.tables import player_view
from cobblekey.tables.errors import Conflict
from cobblekey.tables.messages import TableBody, TableGuide

router = APIRouter(prefix="/tables/{code}")


@router.post("/moves", response_model=TableBody)
async def make_move(
    request: Request,
    access: AtWholeTable,
    body: MoveRequest,
    services: ServicesDep,
    legal: bool = True,
) -> TableBody | Response:
    """Make a move. It is stored before it is answered."""
    table, caller = access
    seat = caller.own_seat()
    try:
        with services.waiting_moves.hold(table.code), finishing():
            after = await attempts.submit_move(
                services.classes, table, seat, body.version, body.move
            )
    except Conflict as conflict:
        return error_response(conflict, request, await table.body(table.current, caller, legal))
    return await table.body(after, caller, legal)


@router.post("/guide")
async def guide(access: AtTable, body: Draft, services: ServicesDep) -> TableGuide:
    """Where a half-built play stands, and every step that can follow."""
    table, caller = access
    job = partial(player_view.guide, table.current, caller, body.draft)
    return await services.table_runner(job, table.code)
