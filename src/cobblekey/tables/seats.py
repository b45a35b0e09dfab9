"""Commands on seats: joining, leaving, bots that stand in, and moving to another device."""

from typing_extensions import TypedDict

from cobblekey import bots
from cobblekey.core import validate
from cobblekey.core.errors import IllegalMove
from cobblekey.tables.commands import PendingChange
from cobblekey.tables.errors import Conflict, Forbidden
from cobblekey.tables.events import SeatChanged, SeatNoteKind
from cobblekey.tables.metadata import Seat
from cobblekey.tables.snapshot import Caller, TableSnapshot
from cobblekey.tables.tokens import TokenRequest, digest

STAND_IN = "medium"


class JoinedSeat(TypedDict):
    seat: int
    token: str


def join(
    snapshot: TableSnapshot, name: str, request: TokenRequest, program: bool = False
) -> PendingChange | None:
    if _seat_joined_by(snapshot, request):
        return None
    for number, seat in enumerate(snapshot.metadata.seats):
        if seat.is_open and snapshot.status == "waiting":
            taken = _with_token(Seat(name, program=program), number, request)
            return reseat(snapshot, number, taken)
    raise Conflict("table_full")


def joined_seat(snapshot: TableSnapshot, request: TokenRequest) -> JoinedSeat:
    """The answer to ``join`` or ``use_ticket``, from the snapshot that it led to."""
    joined = _seat_joined_by(snapshot, request)
    assert joined is not None
    return joined


def arrive(snapshot: TableSnapshot, number: int) -> PendingChange | None:
    """A person comes to a rematch, and takes their seat back from any bot that stood in."""
    seat = snapshot.metadata.seats[number]
    if snapshot.state.is_over or not (seat.awaited or seat.bot):
        return None
    why: SeatNoteKind | None = "back" if seat.bot else None
    return reseat(snapshot, number, seat._replace(awaited=False, bot=None), why)


def leave(snapshot: TableSnapshot, caller: Caller, number: int) -> PendingChange | None:
    caller.check_controls(number)
    snapshot.check_not_in_class()
    return vacate(snapshot, number, "removed" if caller.is_host else "left")


def vacate(snapshot: TableSnapshot, number: int, why: SeatNoteKind) -> PendingChange | None:
    """The seat's token stops working. Before play the seat is open again; after, a bot has it."""
    seat = _changeable_seat(snapshot, number)
    if seat.token_hash is None:
        return None
    if snapshot.status == "waiting":
        return reseat(snapshot, number, Seat())
    return reseat(snapshot, number, Seat(bot=seat.bot or _stand_in(snapshot)), why)


def set_bot(
    snapshot: TableSnapshot, caller: Caller, number: int, level: str | None
) -> PendingChange | None:
    """Let a bot play a seat, or with None give it back to its person."""
    caller.check_controls(number)
    if level and not caller.is_host:
        snapshot.check_not_in_class()
    if level is not None:
        validate.choice(level, "level", bots.levels_for(snapshot.rules.game))
    seat = _changeable_seat(snapshot, number)
    if level == seat.bot:
        return None
    changed = seat._replace(bot=level, awaited=False)
    if seat.token_hash is not None:
        return reseat(snapshot, number, changed, "stand_in" if level else "back")
    if level is None and snapshot.status != "waiting":
        raise Conflict("seat_has_no_person")
    return reseat(snapshot, number, changed)


def issue_ticket(
    snapshot: TableSnapshot, caller: Caller, number: int, ticket: str
) -> PendingChange:
    """The seat's holder keeps it until the ticket is used. An older ticket stops working."""
    caller.check_controls(number)
    snapshot.check_not_in_class()
    seat = _changeable_seat(snapshot, number)
    return reseat(snapshot, number, seat._replace(ticket_hash=digest(ticket), ticket_used=False))


def use_ticket(
    snapshot: TableSnapshot,
    ticket: str,
    name: str | None,
    request: TokenRequest,
    shared: bool = False,
) -> PendingChange | None:
    if _seat_joined_by(snapshot, request):
        return None
    number = snapshot.seat_for(ticket)
    if number is None or snapshot.metadata.seats[number].ticket_used:
        raise Forbidden("ticket_spent")
    old = _changeable_seat(snapshot, number)
    seat = Seat(old.name or name, shared=shared, ticket_hash=old.ticket_hash, ticket_used=True)
    return reseat(snapshot, number, _with_token(seat, number, request), "moved")


def reseat(
    snapshot: TableSnapshot, number: int, seat: Seat, why: SeatNoteKind | None = None
) -> PendingChange:
    event = SeatChanged(type="seat", seat=number, now=seat.to_json())
    if snapshot.status != "playing":
        return PendingChange(event, snapshot.state)
    after = snapshot.metadata.with_seat(number, seat)
    # Whoever has gone may have been the last to play, or the last who would not stop.
    deserted = why in ("left", "removed") and not any(other.token_hash for other in after.seats)
    unanimous = bool(after.people) and after.people <= after.stop_votes
    change = PendingChange(
        event, snapshot.state.stop() if deserted or unanimous else snapshot.state
    )
    return change.with_note(number, why) if why else change


def _stand_in(snapshot: TableSnapshot) -> str:
    levels = bots.levels_for(snapshot.rules.game)
    return STAND_IN if STAND_IN in levels else levels[-1]


def _seat_joined_by(snapshot: TableSnapshot, request: TokenRequest) -> JoinedSeat | None:
    """The seat and token that this same request was given before, if it still holds them."""
    for number, seat in enumerate(snapshot.metadata.seats):
        if seat.receipt and request.repeats(seat.receipt):
            return {"seat": number, "token": request.token(seat.receipt, number)}
    return None


def _with_token(seat: Seat, number: int, request: TokenRequest) -> Seat:
    return seat._replace(token_hash=request.token_hash(number), receipt=request.receipt)


def _changeable_seat(snapshot: TableSnapshot, number: int) -> Seat:
    if snapshot.state.is_over:
        raise IllegalMove("game_over")
    seats = snapshot.metadata.seats
    return seats[validate.number(number, "seat", 0, len(seats) - 1)]
