"""Routes that bring people to a table's seats, and take them away."""

import secrets

from fastapi import APIRouter, Request, Response

from cobblekey.bots import LEVELS
from cobblekey.core import validate
from cobblekey.server.api.auth import authenticate, bearer
from cobblekey.server.api.responses import reply
from cobblekey.server.api.routes.invites import link_to
from cobblekey.server.api.schemas import HandOver, Join, Key, Ticket
from cobblekey.tables import seats
from cobblekey.tables.errors import Forbidden, Unidentified
from cobblekey.tables.snapshot import Caller
from cobblekey.tables.table import Table
from cobblekey.tables.tokens import Claim

router = APIRouter(prefix="/tables/{code}")


@router.post("/join")
async def join(request: Request, code: str, body: Join, idempotency_key: Key = None) -> Response:
    """Take the first open seat."""
    table, _ = await authenticate(request, code, bearer(request))
    claim = Claim(idempotency_key, body.name)
    after = await table.change(
        lambda now: None if seats.joined(now, claim) else seats.join(now, body.name, claim)
    )
    return reply(seats.joined(after, claim))


@router.post("/seats/{seat}/leave")
async def leave(request: Request, code: str, seat: int) -> Response:
    """Give up one's own seat or, as the host, remove a player."""
    table, caller = await _in_charge(request, code, seat)
    table.current.check_own_table()
    why = "removed" if caller.is_host else "left"
    after = await table.change(lambda now: seats.vacate(now, seat, why))
    return reply({"version": after.metadata.version})


@router.post("/seats/{seat}/bot")
async def hand_over(request: Request, code: str, seat: int, body: HandOver) -> Response:
    """Let a bot play a seat, or give it back."""
    table, caller = await _in_charge(request, code, seat)
    if body.level and not caller.is_host:
        table.current.check_own_table()
    level = None if body.level is None else validate.choice(body.level, "level", LEVELS)
    after = await table.change(lambda now: seats.hand_over(now, seat, level))
    return reply({"version": after.metadata.version})


@router.post("/seats/{seat}/ticket")
async def issue_ticket(request: Request, code: str, seat: int) -> Response:
    """A link that moves a seat to whichever device opens it first."""
    table, _ = await _in_charge(request, code, seat)
    table.current.check_own_table()
    ticket = secrets.token_urlsafe(12)
    await table.change(lambda now: seats.issue_ticket(now, seat, ticket))
    return reply({"ticket": ticket} | await link_to(request, f"/t/{table.code}#seat={ticket}"))


@router.post("/claim")
async def use_ticket(
    request: Request, code: str, body: Ticket, idempotency_key: Key = None
) -> Response:
    """Take the seat that a ticket is for. Its old token stops working."""
    table, _ = await authenticate(request, code, None, ticket=body.ticket)
    claim = Claim(idempotency_key, body.ticket)
    after = await table.change(
        lambda now: (
            None
            if seats.joined(now, claim)
            else seats.use_ticket(now, body.ticket, body.name, claim)
        )
    )
    return reply(seats.joined(after, claim))


async def _in_charge(request: Request, code: str, seat: int) -> tuple[Table, Caller]:
    table, caller = await authenticate(request, code, bearer(request))
    if caller.is_spectator:
        raise Unidentified("token_needed")
    if not caller.is_host and caller.seat != seat:
        raise Forbidden("host_only")
    return table, caller
