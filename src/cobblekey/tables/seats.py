"""Who sits where: joining, leaving, bots that stand in, and moving a seat to another device."""

from cobblekey.core import validate
from cobblekey.core.errors import IllegalMove
from cobblekey.tables.commands import PendingChange, noted, outcome
from cobblekey.tables.errors import Conflict, Forbidden
from cobblekey.tables.metadata import Seat
from cobblekey.tables.snapshot import TableSnapshot
from cobblekey.tables.tokens import Claim, digest

STAND_IN = "medium"


def join(now: TableSnapshot, name: str, claim: Claim) -> PendingChange:
    for number, seat in enumerate(now.metadata.seats):
        if seat.is_open and now.status == "waiting":
            return reseat(now, number, _claimed(Seat(name), number, claim))
    raise Conflict("table_full")


def joined(now: TableSnapshot, claim: Claim) -> dict[str, object] | None:
    """The seat and token that this same request was given before, if it still holds them."""
    for number, seat in enumerate(now.metadata.seats):
        if seat.receipt and claim.repeats(seat.receipt):
            return {"seat": number, "token": claim.token(seat.receipt, number)}
    return None


def arrive(now: TableSnapshot, number: int) -> PendingChange | None:
    seat = now.metadata.seats[number]
    return reseat(now, number, seat._replace(awaited=False)) if seat.awaited else None


def vacate(now: TableSnapshot, number: int, why: str) -> PendingChange | None:
    """The seat's token stops working. Before play the seat is open again; after, a bot has it."""
    seat = _changeable(now, number)
    if seat.token_hash is None:
        return None
    if now.status == "waiting":
        return reseat(now, number, Seat())
    return reseat(now, number, Seat(bot=seat.bot or STAND_IN), why)


def hand_over(now: TableSnapshot, number: int, level: str | None) -> PendingChange | None:
    """Let a bot play a seat, or with None give it back to its person."""
    seat = _changeable(now, number)
    if level == seat.bot:
        return None
    if level is None and seat.token_hash is None and now.status != "waiting":
        raise Conflict("seat_has_no_person")
    why = ("stand_in" if level else "back") if seat.token_hash else None
    return reseat(now, number, seat._replace(bot=level, awaited=False), why)


def issue_ticket(now: TableSnapshot, number: int, ticket: str) -> PendingChange:
    """The seat's holder keeps it until the ticket is used. An older ticket stops working."""
    seat = _changeable(now, number)
    return reseat(now, number, seat._replace(ticket_hash=digest(ticket), ticket_used=False))


def use_ticket(now: TableSnapshot, ticket: str, name: str | None, claim: Claim) -> PendingChange:
    number = now.seat_for(ticket)
    if number is None or now.metadata.seats[number].ticket_used:
        raise Forbidden("ticket_spent")
    old = _changeable(now, number)
    seat = Seat(old.name or name, ticket_hash=old.ticket_hash, ticket_used=True)
    return reseat(now, number, _claimed(seat, number, claim), "moved")


def _claimed(seat: Seat, number: int, claim: Claim) -> Seat:
    token_hash = digest(claim.token(claim.receipt, number))
    return seat._replace(token_hash=token_hash, receipt=claim.receipt)


def _changeable(now: TableSnapshot, number: int) -> Seat:
    if now.state.is_over:
        raise IllegalMove("game_over")
    return now.metadata.seats[validate.number(number, "seat", 0, len(now.metadata.seats) - 1)]


def reseat(now: TableSnapshot, number: int, seat: Seat, why: str | None = None) -> PendingChange:
    ruling = PendingChange("seat", {"seat": number, "now": seat._asdict()}, now.state)
    if now.status != "playing":
        return ruling
    seats = [seat if at == number else other for at, other in enumerate(now.metadata.seats)]
    people = {at for at, other in enumerate(seats) if other.is_person}
    # Whoever has gone may have been the last to play, or the last who would not stop.
    deserted = why in ("left", "removed") and not any(other.token_hash for other in seats)
    if deserted or (people and people <= now.metadata.stop_votes):
        stopped = now.state.stop()
        ruling = PendingChange("seat", ruling.data | outcome(stopped), stopped)
    return noted(ruling, number, why) if why else ruling
