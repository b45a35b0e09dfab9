"""Who a token is at one of a class's tables, and what a finished one calls its pupils."""

from functools import partial

from cobblekey.server.classes.state import ClassState
from cobblekey.tables import seats
from cobblekey.tables.commands import PendingChange
from cobblekey.tables.snapshot import Caller, TableSnapshot
from cobblekey.tables.table import Table
from cobblekey.tables.tokens import digest

REMOVED_NAME = "—"


def caller_at(state: ClassState, snapshot: TableSnapshot, token: str | None) -> Caller | None:
    """None for a wrong token. The class decides, since a finished table keeps its old hashes."""
    if token is None:
        return Caller()
    if digest(token) == state.key_hash:
        return Caller(is_host=True)
    pupil = state.pupil_with(token)
    seated = [seat.pupil for seat in snapshot.metadata.seats]
    return Caller(seated.index(pupil)) if pupil is not None and pupil in seated else None


async def renew_names(state: ClassState, table: Table) -> None:
    """A finished table no longer follows its class, so its names are renewed when it is opened."""
    names = {number: pupil.name for number, pupil in state.pupils.items()}
    while table.current.state.is_over and _renaming(names, table.current):
        await table.change(partial(_renaming, names))


def _renaming(names: dict[int, str], snapshot: TableSnapshot) -> PendingChange | None:
    for number, seat in enumerate(snapshot.metadata.seats):
        if seat.pupil is not None and seat.name != (name := names.get(seat.pupil, REMOVED_NAME)):
            return seats.reseat(snapshot, number, seat._replace(name=name))
    return None
