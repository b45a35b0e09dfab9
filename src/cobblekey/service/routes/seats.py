"""Routes that bring people to a table's seats, and take them away."""

import secrets

from typing_extensions import TypedDict

from cobblekey.service.access import TableAccess, authenticate
from cobblekey.service.host import Host
from cobblekey.service.routing import Router
from cobblekey.service.schemas import RequestBody, SharedLink, Word
from cobblekey.tables import seats, timer
from cobblekey.tables.names import clean_name
from cobblekey.tables.seats import JoinedSeat
from cobblekey.tables.tokens import TokenRequest

router = Router("/api/tables/{code}")


class Joining(RequestBody):
    name: str
    program: bool = False

    def __post_init__(self) -> None:
        self.name = clean_name(self.name)


class SeatBot(RequestBody):
    level: Word | None


class TicketClaim(RequestBody):
    ticket: Word
    name: str | None = None
    shared: bool = False

    def __post_init__(self) -> None:
        if self.name is not None:
            self.name = clean_name(self.name)


class TimerHold(RequestBody):
    hold: bool


class TableVersion(TypedDict):
    version: int


class SeatTicket(SharedLink):
    ticket: str


@router.post("/join")
async def join_table(
    access: TableAccess, body: Joining, idempotency_key: str | None = None
) -> JoinedSeat:
    """Take the first open seat."""
    request = TokenRequest(idempotency_key, body.name)
    after = await access.table.change(
        lambda snapshot: seats.join(snapshot, body.name, request, body.program)
    )
    return seats.joined_seat(after, request)


@router.post("/seats/{seat}/leave")
async def leave(access: TableAccess, seat: int) -> TableVersion:
    """Give up one's own seat or, as the host, remove a player."""
    table, caller = access
    after = await table.change(lambda snapshot: seats.leave(snapshot, caller, seat))
    return {"version": after.version}


@router.post("/seats/{seat}/bot")
async def set_bot(access: TableAccess, seat: int, body: SeatBot) -> TableVersion:
    """Let a bot play a seat, or give it back."""
    table, caller = access
    after = await table.change(lambda snapshot: seats.set_bot(snapshot, caller, seat, body.level))
    return {"version": after.version}


@router.post("/seats/{seat}/ticket")
async def issue_ticket(host: Host, access: TableAccess, seat: int) -> SeatTicket:
    """A link that moves a seat to whichever device opens it first."""
    table, caller = access
    ticket = secrets.token_urlsafe(12)
    await table.change(lambda snapshot: seats.issue_ticket(snapshot, caller, seat, ticket))
    return {"ticket": ticket, **await host.link_to(f"/t/{table.code}#seat={ticket}")}


@router.post("/hold")
async def hold_timer(access: TableAccess, body: TimerHold) -> TableVersion:
    """Hold one's time while the page shows something else, or start it once the table is seen."""
    table, caller = access
    seat = caller.own_seat()
    after = await table.change(lambda snapshot: timer.set_hold(snapshot, seat, body.hold))
    return {"version": after.version}


@router.post("/claim")
async def use_ticket(
    host: Host, code: str, body: TicketClaim, idempotency_key: str | None = None
) -> JoinedSeat:
    """Take the seat that a ticket is for. Its old token stops working."""
    table, _ = await authenticate(host, code, None, ticket=body.ticket)
    token_request = TokenRequest(idempotency_key, body.ticket)
    after = await table.change(
        lambda snapshot: seats.use_ticket(
            snapshot, body.ticket, body.name, token_request, body.shared
        )
    )
    return seats.joined_seat(after, token_request)
