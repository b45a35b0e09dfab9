"""Who a token is at one of a class's tables."""

from cobblekey.server.classes.state import ClassState
from cobblekey.tables.snapshot import Caller, TableSnapshot
from cobblekey.tables.tokens import digest


def caller_at(state: ClassState, snapshot: TableSnapshot, token: str | None) -> Caller | None:
    """None for a wrong token. The class decides, since a finished table keeps its old hashes."""
    if token is None:
        return Caller()
    if digest(token) == state.key_hash:
        return Caller(is_host=True)
    pupil = state.pupil_with(token)
    seated = [seat.pupil for seat in snapshot.metadata.seats]
    return Caller(seated.index(pupil)) if pupil is not None and pupil in seated else None
