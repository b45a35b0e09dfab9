"""Commands that let a person's time start when they can see the table."""

from cobblekey.tables.commands import PendingChange
from cobblekey.tables.snapshot import TableSnapshot


def set_hold(snapshot: TableSnapshot, seat: int, hold: bool) -> PendingChange | None:
    """A page holds the timer while it shows something else, such as a challenge's explanation.

    Releasing it starts the time afresh. So that nobody can stall a table, a seat has one hold for
    each decision, and a hold runs out.
    """
    metadata = snapshot.metadata
    if seat not in snapshot.timed or (metadata.overdue and not snapshot.answering):
        return None
    allowed = seat not in metadata.holds if hold else metadata.holds.get(seat, False)
    if not allowed:
        return None
    return PendingChange({"type": "hold", "seat": seat, "hold": hold}, snapshot.state)
