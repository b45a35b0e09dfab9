"""Routes for a game that is over: its record, its replay and a rematch."""

import json

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool

from cobblekey.core import start, validate
from cobblekey.games import from_record
from cobblekey.server.api.auth import authenticate, bearer
from cobblekey.server.api.dependencies import limit_creation, services_of
from cobblekey.server.api.responses import reply
from cobblekey.server.api.schemas import Key, Upload
from cobblekey.tables import outbound, seats
from cobblekey.tables.commands import PendingChange
from cobblekey.tables.metadata import Seat, TableSettings
from cobblekey.tables.registry import Plan, TableRegistry
from cobblekey.tables.tokens import Claim

router = APIRouter()


@router.get("/tables/{code}/record")
async def record(request: Request, code: str) -> Response:
    """The whole game, secrets included. It holds no names."""
    table, _ = await authenticate(request, code, bearer(request))
    table.current.check_over()
    attachment = f'attachment; filename="{table.rules.game}-{table.code}.json"'
    return reply(table.current.state.record(), headers={"Content-Disposition": attachment})


@router.post("/records", status_code=201)
async def open_record(request: Request, body: Upload, idempotency_key: Key = None) -> Response:
    """Make a finished table from a record, to replay it. An unfinished game counts as stopped."""
    lobby: TableRegistry = services_of(request).tables
    await limit_creation(request)
    state = await run_in_threadpool(from_record, body.record)
    plan = Plan(state if state.is_over else state.stop(), [Seat()] * state.players, TableSettings())
    table = await lobby.create(plan, Claim(idempotency_key, json.dumps(body.record)))
    return reply({"code": table.code}, 201)


@router.get("/tables/{code}/replay")
async def replay(request: Request, code: str, move: int = 0) -> Response:
    """The game after some number of moves, with what every seat was hiding."""
    table, caller = await authenticate(request, code, bearer(request))
    states = await table.past()
    number = validate.number(move, "move", 0, len(states) - 1)
    shown = outbound.open_hands(states[number], caller)
    return reply({"move": number, "moves": len(states) - 1} | shown)


@router.post("/tables/{code}/rematch")
async def rematch(request: Request, code: str) -> Response:
    """Offer or accept a new game with the same seats and tokens. It starts when all have come."""
    lobby: TableRegistry = services_of(request).tables
    table, caller = await authenticate(request, code, bearer(request))
    seat, rules = caller.own_seat(), table.rules
    table.current.check_own_table()
    table.current.check_over()
    await limit_creation(request)
    options = {**rules.options, rules.material_option: rules.material()}
    again = await lobby.rematch(
        table, lambda: start.deal(type(rules), rules.players, None, options)
    )
    # A token that has since left the new table speaks for nobody there.
    if again.current.identify(bearer(request)) == caller:
        await again.change(lambda now: seats.arrive(now, seat))
    await table.change(
        lambda now: (
            None
            if now.metadata.rematch
            else PendingChange("rematch", {"code": again.code}, now.state)
        )
    )
    return reply({"code": again.code})
