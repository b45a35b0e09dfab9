"""Who sits where: joining, leaving, bots that stand in, and moving a seat to another device."""

from cobblekey.core import fields
from cobblekey.core.errors import IllegalMove
from cobblekey.server.refusals import Conflict, Forbidden
from cobblekey.server.tables.ledger import Seat
from cobblekey.server.tables.moment import Moment
from cobblekey.server.tables.referee import Ruling, noted, outcome
from cobblekey.server.tables.tokens import Claim, digest

STAND_IN = "medium"


def join(now: Moment, name: str, claim: Claim) -> Ruling:
    for number, seat in enumerate(now.ledger.seats):
        if seat.is_open and now.status == "waiting":
            return reseat(now, number, _claimed(Seat(name), number, claim))
    raise Conflict("table_full")


def joined(now: Moment, claim: Claim) -> dict[str, object] | None:
    """The seat and token that this same request was given before, if it still holds them."""
    for number, seat in enumerate(now.ledger.seats):
        if seat.receipt and claim.repeats(seat.receipt):
            return {"seat": number, "token": claim.token(seat.receipt, number)}
    return None


def arrive(now: Moment, number: int) -> Ruling | None:
    seat = now.ledger.seats[number]
    return reseat(now, number, seat._replace(awaited=False)) if seat.awaited else None


def vacate(now: Moment, number: int, why: str) -> Ruling | None:
    """The seat's token stops working. Before play the seat is open again; after, a bot has it."""
    seat = _changeable(now, number)
    if seat.token_hash is None:
        return None
    if now.status == "waiting":
        return reseat(now, number, Seat())
    return reseat(now, number, Seat(bot=seat.bot or STAND_IN), why)


def hand_over(now: Moment, number: int, level: str | None) -> Ruling | None:
    """Let a bot play a seat, or with None give it back to its person."""
    seat = _changeable(now, number)
    if level == seat.bot:
        return None
    if level is None and seat.token_hash is None and now.status != "waiting":
        raise Conflict("seat_has_no_person")
    why = ("stand_in" if level else "back") if seat.token_hash else None
    return reseat(now, number, seat._replace(bot=level, awaited=False), why)


def issue_ticket(now: Moment, number: int, ticket: str) -> Ruling:
    """The seat's holder keeps it until the ticket is used. An older ticket stops working."""
    seat = _changeable(now, number)
    return reseat(now, number, seat._replace(ticket_hash=digest(ticket), ticket_used=False))


def use_ticket(now: Moment, ticket: str, name: str | None, claim: Claim) -> Ruling:
    number = now.seat_for(ticket)
    if number is None or now.ledger.seats[number].ticket_used:
        raise Forbidden("ticket_spent")
    old = _changeable(now, number)
    seat = Seat(old.name or name, ticket_hash=old.ticket_hash, ticket_used=True)
    return reseat(now, number, _claimed(seat, number, claim), "moved")


def _claimed(seat: Seat, number: int, claim: Claim) -> Seat:
    token_hash = digest(claim.token(claim.receipt, number))
    return seat._replace(token_hash=token_hash, receipt=claim.receipt)


def _changeable(now: Moment, number: int) -> Seat:
    if now.state.is_over:
        raise IllegalMove("game_over")
    return now.ledger.seats[fields.number(number, "seat", 0, len(now.ledger.seats) - 1)]


def reseat(now: Moment, number: int, seat: Seat, why: str | None = None) -> Ruling:
    ruling = Ruling("seat", {"seat": number, "now": seat._asdict()}, now.state)
    if now.status != "playing":
        return ruling
    seats = [seat if at == number else other for at, other in enumerate(now.ledger.seats)]
    people = {at for at, other in enumerate(seats) if other.is_person}
    # Whoever has gone may have been the last to play, or the last who would not stop.
    deserted = why in ("left", "removed") and not any(other.token_hash for other in seats)
    if deserted or (people and people <= now.ledger.stop_votes):
        stopped = now.state.stop()
        ruling = Ruling("seat", ruling.data | outcome(stopped), stopped)
    return noted(ruling, number, why) if why else ruling
