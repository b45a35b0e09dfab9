"""What one seat can see."""

from typing import Any, NamedTuple

from cobblekey.games.codinca.position import Cards, PerSeat, Position, Setup
from cobblekey.games.codinca.written import write_public


class Sight(NamedTuple):
    """``known`` is the position with no cards but the seat's own, and the Traps as listed.

    The seat's own turn can be tried out on it, short of playing a blind Trap.
    """

    seat: int | None
    known: Position
    spirit_counts: tuple[int, ...]


def look(setup: Setup, position: Position, seat: int | None) -> Sight:
    def own(per_seat: PerSeat) -> PerSeat:
        return tuple(held if holder == seat else () for holder, held in enumerate(per_seat))

    cards = position.cards
    known = Position(
        board=position.board,
        to_move=position.to_move,
        scores=position.scores,
        cards=Cards(
            keys=own(cards.keys),
            claimed=cards.claimed,
            ruled_out=cards.ruled_out,
            spirits=own(cards.spirits),
            traps=setup.material.traps,
        ),
        stage=position.stage,
        used=position.used,
        difference=position.difference,
        barred=position.barred,
        idle=position.idle,
        ending=position.ending,
    )
    return Sight(seat, known, tuple(len(hand) for hand in cards.spirits))


def describe(setup: Setup, sight: Sight) -> dict[str, Any]:
    cards, seat = sight.known.cards, sight.seat
    return {
        **write_public(setup, sight.known),
        "keys": [] if seat is None else list(cards.keys[seat]),
        "spirits": [] if seat is None else list(cards.spirits[seat]),
        "spirit_counts": list(sight.spirit_counts),
    }
