"""What one seat can see."""

from typing import NamedTuple

from cobblekey.games.codinca.position import Cards, PerSeat, Position, Setup, with_seat


class Observation(NamedTuple):
    """``known`` is the position with no cards but the seat's own, and the Traps as listed.

    The seat's own turn can be tried out on it, short of playing a blind Trap.
    """

    seat: int | None
    known: Position
    spirit_counts: tuple[int, ...]


def observe(setup: Setup, position: Position, seat: int | None) -> Observation:
    board, to_move, scores, cards, stage, used, difference, barred, idle, ending = position
    nothing: PerSeat = ((),) * len(scores)
    keys = spirits = nothing
    if seat is not None:
        keys = with_seat(keys, seat, cards.keys[seat])
        spirits = with_seat(spirits, seat, cards.spirits[seat])
    own = Cards(keys, cards.claimed, cards.ruled_out, spirits, setup.material.traps)
    known = Position(board, to_move, scores, own, stage, used, difference, barred, idle, ending)
    return Observation(seat, known, tuple(map(len, cards.spirits)))
