"""What happens only if every person at the table agrees. Bots always do."""

from cobblekey.core import history
from cobblekey.core.errors import IllegalMove
from cobblekey.tables.commands import PendingChange, noted, outcome
from cobblekey.tables.errors import Conflict
from cobblekey.tables.metadata import TakeBack
from cobblekey.tables.snapshot import TableSnapshot


def stop_vote(now: TableSnapshot, seat: int, agree: bool) -> PendingChange | None:
    now.check_started()
    now.check_own_table()
    if agree == (seat in now.metadata.stop_votes):
        return None
    now.check_playing()
    now.check_person(seat)
    data = {"seat": seat, "agree": agree}
    if agree and now.metadata.people <= now.metadata.stop_votes | {seat}:
        stopped = now.state.stop()
        return PendingChange("stop_vote", data | outcome(stopped), stopped)
    return PendingChange("stop_vote", data, now.state)


def ask_take_back(now: TableSnapshot, seat: int, version: int) -> PendingChange:
    """The version keeps a request that is sent twice from undoing two turns."""
    now.check_playing()
    now.check_own_table()
    now.check_person(seat)
    if not now.metadata.last_move <= version <= now.metadata.version:
        raise Conflict("stale_version")
    if now.metadata.take_back:
        raise Conflict("take_back_waiting")
    return _consider(now, TakeBack(seat, history.last_turn(now.state, seat), [seat]))


def answer_take_back(now: TableSnapshot, seat: int, agree: bool) -> PendingChange | None:
    wish = now.metadata.take_back
    if wish is None or now.state.is_over or (agree and seat in wish.agreed):
        return None
    now.check_person(seat)
    dropped = PendingChange("take_back_vote", {"wish": None}, now.state)
    if not agree:
        return dropped if seat == wish.seat else noted(dropped, seat, "declined")
    try:
        return _consider(now, wish._replace(agreed=[*wish.agreed, seat]))
    except IllegalMove:
        # A bot has shown a card while the others were making up their minds.
        return noted(dropped, wish.seat, "too_late")


def _consider(now: TableSnapshot, wish: TakeBack) -> PendingChange:
    earlier = history.taken_back(now.state, wish.seat, wish.keep)
    if now.metadata.people.issubset(wish.agreed):
        return noted(
            PendingChange("take_back", {"keep": wish.keep}, earlier), wish.seat, "took_back"
        )
    return PendingChange("take_back_vote", {"wish": wish._asdict()}, now.state)
