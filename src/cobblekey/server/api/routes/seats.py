"""Routes that bring people to a table's seats, and take them away."""

import secrets

from fastapi import APIRouter, Request
from typing_extensions import TypedDict

from cobblekey.server.api.auth import AtTable, authenticate
from cobblekey.server.api.invitations import SharedLink, link_to
from cobblekey.server.api.schemas import Body, Key, Name, Named, Word
from cobblekey.tables import seats, timer
from cobblekey.tables.seats import JoinedSeat
from cobblekey.tables.tokens import TokenRequest

router = APIRouter(prefix="/tables/{code}")


class Joining(Named):
    program: bool = False


class SeatBot(Body):
    level: Word | None


class TicketClaim(Body):
    ticket: Word
    name: Name | None = None
    shared: bool = False


class TimerHold(Body):
    hold: bool


class TableVersion(TypedDict):
    version: int


class SeatTicket(SharedLink):
    ticket: str


@router.post("/join")
async def join_table(access: AtTable, body: Joining, idempotency_key: Key = None) -> JoinedSeat:
    """Take the first open seat."""
    request = TokenRequest(idempotency_key, body.name)
    after = await access.table.change(
        lambda snapshot: seats.join(snapshot, body.name, request, body.program)
    )
    return seats.joined_seat(after, request)


@router.post("/seats/{seat}/leave")
async def leave(access: AtTable, seat: int) -> TableVersion:
    """Give up one's own seat or, as the host, remove a player."""
    table, caller = access
    after = await table.change(lambda snapshot: seats.leave(snapshot, caller, seat))
    return {"version": after.version}


@router.post("/seats/{seat}/bot")
async def set_bot(access: AtTable, seat: int, body: SeatBot) -> TableVersion:
    """Let a bot play a seat, or give it back."""
    table, caller = access
    after = await table.change(lambda snapshot: seats.set_bot(snapshot, caller, seat, body.level))
    return {"version": after.version}


@router.post("/seats/{seat}/ticket")
async def issue_ticket(request: Request, access: AtTable, seat: int) -> SeatTicket:
    """A link that moves a seat to whichever device opens it first."""
    table, caller = access
    ticket = secrets.token_urlsafe(12)
    await table.change(lambda snapshot: seats.issue_ticket(snapshot, caller, seat, ticket))
    return {"ticket": ticket, **await link_to(request, f"/t/{table.code}#seat={ticket}")}


@router.post("/hold")
async def hold_timer(access: AtTable, body: TimerHold) -> TableVersion:
    """Hold one's time while the page shows something else, or start it once the table is seen."""
    table, caller = access
    seat = caller.own_seat()
    after = await table.change(lambda snapshot: timer.set_hold(snapshot, seat, body.hold))
    return {"version": after.version}


@router.post("/claim")
async def use_ticket(
    request: Request, code: str, body: TicketClaim, idempotency_key: Key = None
) -> JoinedSeat:
    """Take the seat that a ticket is for. Its old token stops working."""
    table, _ = await authenticate(request, code, None, ticket=body.ticket)
    token_request = TokenRequest(idempotency_key, body.ticket)
    after = await table.change(
        lambda snapshot: seats.use_ticket(
            snapshot, body.ticket, body.name, token_request, body.shared
        )
    )
    return seats.joined_seat(after, token_request)
