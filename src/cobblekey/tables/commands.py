"""Commands that play the game. ``seats`` and ``votes`` hold the others.

A command is a pure function from a snapshot to a ``PendingChange``, or to None if there is nothing
to do. It raises to refuse. ``Table.change`` stores and publishes what it returns.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from cobblekey.core import history
from cobblekey.core.errors import IllegalMove
from cobblekey.core.move import ACCEPT, CHALLENGE, Move
from cobblekey.core.rules import AnyRules
from cobblekey.core.state import State, View
from cobblekey.tables.errors import Conflict, Forbidden
from cobblekey.tables.events import Answered, Moved, Note, NoteKind, SentMove, TableEvent
from cobblekey.tables.snapshot import Decision, TableSnapshot


class PendingChange(NamedTuple):
    """An event that has yet to be stored, and the game as it will be afterwards."""

    event: TableEvent
    state: State

    def with_note(self, seat: int, kind: NoteKind, after: State | None = None) -> "PendingChange":
        """Add a line to the log. It follows the lines of ``after``, by default the new state."""
        event = self.event.copy()
        event["note"] = _note(after or self.state, seat, kind)
        return self._replace(event=event)


Command = Callable[[TableSnapshot], PendingChange | None]


def submit_move(snapshot: TableSnapshot, seat: int, version: int, text: str) -> PendingChange:
    """A person's move, made at the version that they last saw."""
    snapshot.check_started()
    metadata = snapshot.metadata
    move = _parse(snapshot.rules, text)
    notation = " ".join(str(move).lower().split())
    sent = SentMove(seat=seat, version=version, notation=notation)
    # Seats answer a play in any order, so an answer may name any version since that play.
    oldest = metadata.last_move if seat in snapshot.answering else metadata.version
    if not oldest <= version <= metadata.version:
        raise Conflict("already_applied" if sent in metadata.sent else "stale_version")
    if snapshot.state.answering and seat in metadata.answered:
        raise Conflict("already_applied" if notation == str(ACCEPT) else "already_answered")
    snapshot.check_deciding(seat)
    change = play(snapshot, seat, notation if snapshot.answering else move)
    change.event["sent"] = sent
    return change


def play(snapshot: TableSnapshot, seat: int, move: Move | str) -> PendingChange:
    """A move or an answer by a seat that is deciding."""
    if not snapshot.answering:
        after = snapshot.state.play(move)
        return PendingChange(Moved(type="move", steps=[history.last_step(after)]), after)
    if move == str(ACCEPT):
        return accept(snapshot, [seat])
    if move != str(CHALLENGE):
        raise IllegalMove("answer_wanted")
    states = _accept_until(snapshot.state, seat)
    return _answered([seat], [*states, states[-1].play(CHALLENGE)])


def accept(snapshot: TableSnapshot, seats: Sequence[int]) -> PendingChange:
    """An acceptance reaches the game only once every earlier seat has accepted too."""
    first_silent = next((seat for seat in snapshot.answering if seat not in seats), None)
    return _answered(seats, _accept_until(snapshot.state, first_silent))


def view_to_decide(snapshot: TableSnapshot, seat: int) -> View:
    """What a bot or a hint works from: the seat's view, as if earlier seats had accepted."""
    return _accept_until(snapshot.state, seat)[-1].view(seat)


def view_for_hint(snapshot: TableSnapshot, seat: int, step: int) -> View:
    settings = snapshot.metadata.settings_for(seat)
    if not settings.hints:
        raise Forbidden("hints_off")
    if step > settings.hint_steps:
        raise Forbidden("hints_stop_early")
    snapshot.check_deciding(seat)
    return view_to_decide(snapshot, seat)


def mark_late(snapshot: TableSnapshot, change: PendingChange) -> PendingChange:
    """Mark a move as made for a person whose time ran out. The rest of the turn follows at once."""
    before, after = snapshot.state, change.state
    turn_goes_on = after.to_move == before.to_move and after.scores == before.scores
    event = Moved(type="move", steps=change.event["steps"], overdue=turn_goes_on)
    late = PendingChange(event, after)
    if snapshot.metadata.overdue:
        return late
    return late.with_note(before.to_move, "late", after=before)


def note_hint(snapshot: TableSnapshot, seat: int, hinted: Decision) -> PendingChange | None:
    """A hint is noted once, however many of its steps are asked for."""
    if snapshot.decision != hinted:
        raise Conflict("stale_version")
    note = _note(snapshot.state, seat, "hint")
    if note in snapshot.metadata.notes:
        return None
    return PendingChange({"type": "hint", "note": note}, snapshot.state)


def finalize(snapshot: TableSnapshot, change: PendingChange) -> PendingChange:
    """The last step of every command: apply the time limit, and record how the game ended."""
    event, state = change.event.copy(), change.state
    if snapshot.metadata.time_up and "steps" in event and history.round_begins(state):
        state = state.stop()
    if state.is_over and not snapshot.state.is_over:
        outcome = state.record()["outcome"]
        assert outcome is not None
        event["outcome"] = outcome
    return PendingChange(event, state)


def _accept_until(state: State, seat: int | None) -> list[State]:
    """The state, and those that follow as each seat that answers before ``seat`` accepts."""
    states = [state]
    while states[-1].answering and states[-1].to_move != seat:
        states.append(states[-1].play(ACCEPT))
    return states


def _answered(seats: Sequence[int], states: Sequence[State]) -> PendingChange:
    """``states`` begins with the game as it stands."""
    event = Answered(type="answer", seats=list(seats))
    if len(states) > 1:
        event["steps"] = [history.last_step(state) for state in states[1:]]
    return PendingChange(event, states[-1])


def _note(state: State, seat: int, kind: NoteKind) -> Note:
    return {"at": len(state.view(None).log), "seat": seat, "kind": kind}


def _parse(rules: AnyRules, text: str) -> Move | str:
    """Text that is no move is refused later, after any fault of its version or seat."""
    try:
        return rules.parse(text)
    except IllegalMove:
        return text
