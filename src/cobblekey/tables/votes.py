"""Commands that need every person at the table to agree: stopping, and taking a turn back."""

from cobblekey.core import history
from cobblekey.core.errors import IllegalMove
from cobblekey.tables.commands import PendingChange
from cobblekey.tables.errors import Conflict
from cobblekey.tables.events import StopVoted, TakeBackRequest
from cobblekey.tables.snapshot import TableSnapshot


def vote_to_stop(snapshot: TableSnapshot, seat: int, agree: bool) -> PendingChange | None:
    metadata = snapshot.metadata
    snapshot.check_started()
    snapshot.check_not_in_class()
    if agree == (seat in metadata.stop_votes):
        return None
    snapshot.check_playing()
    snapshot.check_person(seat)
    unanimous = agree and metadata.people <= (metadata.stop_votes | {seat})
    state = snapshot.state.stop() if unanimous else snapshot.state
    return PendingChange(StopVoted(type="stop_vote", seat=seat, agree=agree), state)


def decline_stop(snapshot: TableSnapshot, seat: int) -> PendingChange | None:
    """Say no to stopping. Every vote ends, so that none can stop the game later."""
    snapshot.check_playing()
    snapshot.check_not_in_class()
    snapshot.check_person(seat)
    if not snapshot.metadata.stop_votes:
        return None
    declined = PendingChange({"type": "stop_declined"}, snapshot.state)
    return declined.with_note(seat, "kept_playing")


def ask_take_back(snapshot: TableSnapshot, seat: int, version: int) -> PendingChange:
    """The version keeps a request that is sent twice from undoing two turns."""
    snapshot.check_playing()
    snapshot.check_not_in_class()
    snapshot.check_person(seat)
    if not snapshot.metadata.last_move <= version <= snapshot.version:
        raise Conflict("stale_version")
    if snapshot.metadata.take_back:
        raise Conflict("take_back_waiting")
    keep = history.last_turn(snapshot.state, seat)
    return _count_votes(snapshot, {"seat": seat, "keep": keep, "agreed": [seat]})


def answer_take_back(snapshot: TableSnapshot, seat: int, agree: bool) -> PendingChange | None:
    request = snapshot.metadata.take_back
    if request is None or snapshot.state.is_over or (agree and seat in request["agreed"]):
        return None
    snapshot.check_person(seat)
    dropped = PendingChange({"type": "take_back_vote", "wish": None}, snapshot.state)
    if not agree:
        return dropped if seat == request["seat"] else dropped.with_note(seat, "declined")
    try:
        return _count_votes(snapshot, {**request, "agreed": [*request["agreed"], seat]})
    except IllegalMove:
        # A bot has shown a card while the others were making up their minds.
        return dropped.with_note(request["seat"], "too_late")


def _count_votes(snapshot: TableSnapshot, request: TakeBackRequest) -> PendingChange:
    earlier = history.taken_back(snapshot.state, request["seat"], request["keep"])
    if not snapshot.metadata.people.issubset(request["agreed"]):
        return PendingChange({"type": "take_back_vote", "wish": request}, snapshot.state)
    undone = PendingChange({"type": "take_back", "keep": request["keep"]}, earlier)
    return undone.with_note(request["seat"], "took_back")
