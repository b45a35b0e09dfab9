"""Whether a move may be made, and what it comes to. Nothing here stores or sends anything.

A change that moves the game on holds ``steps``, as a game record lists them, and the one that ends
it holds the record's ``outcome``.
"""

import time
from collections.abc import Sequence
from typing import Any, NamedTuple

from cobblekey.core import history
from cobblekey.core.errors import IllegalMove
from cobblekey.core.move import ACCEPT, CHALLENGE, Move
from cobblekey.core.rules import AnyRules
from cobblekey.core.state import State
from cobblekey.tables.errors import Conflict, Forbidden
from cobblekey.tables.metadata import Note, Sent
from cobblekey.tables.snapshot import TableSnapshot


class PendingChange(NamedTuple):
    kind: str
    data: dict[str, Any]
    state: State


def sent_move(
    now: TableSnapshot, rules: AnyRules, seat: int, version: int, text: str
) -> PendingChange:
    """A person's move, made at the version that they last saw."""
    now.check_started()
    metadata = now.metadata
    read = _read(rules, text)
    sent = Sent(seat, version, " ".join(str(read).lower().split()))
    oldest = metadata.last_move if seat in now.answering else metadata.version
    if not oldest <= version <= metadata.version:
        raise Conflict("already_applied" if sent in metadata.sent else "stale_version")
    if now.state.answering and seat in metadata.answered:
        raise Conflict("already_applied" if sent.notation == str(ACCEPT) else "already_answered")
    check_deciding(now, seat)
    ruling = move(now, seat, sent.notation if now.answering else read)
    ruling.data["sent"] = sent._asdict()
    return ruling


def check_deciding(now: TableSnapshot, seat: int) -> None:
    now.check_playing()
    now.check_person(seat)
    if now.metadata.paused:
        raise Conflict("table_paused")
    if seat not in now.deciding:
        raise Forbidden("seat_not_to_move")


def move(now: TableSnapshot, seat: int, notation: Move | str) -> PendingChange:
    if not now.answering:
        return _played("move", {}, [now.state.play(notation)])
    if notation == str(ACCEPT):
        return accept(now, [seat])
    if notation != str(CHALLENGE):
        raise IllegalMove("answer_wanted")
    states = accepted_up_to(now.state, seat)
    return _played("answer", {"seats": [seat]}, [*states[1:], states[-1].play(CHALLENGE)])


def accept(now: TableSnapshot, seats: Sequence[int]) -> PendingChange:
    """An acceptance reaches the game only once every earlier seat has accepted too."""
    silent = [seat for seat in now.answering if seat not in seats]
    states = accepted_up_to(now.state, silent[0] if silent else None)
    data = {"seats": list(seats)}
    return (
        _played("answer", data, states[1:])
        if states[1:]
        else PendingChange("answer", data, now.state)
    )


def accepted_up_to(state: State, seat: int | None) -> list[State]:
    """The state, and those that follow as each seat that answers before ``seat`` accepts."""
    states = [state]
    while states[-1].answering and states[-1].to_move != seat:
        states.append(states[-1].play(ACCEPT))
    return states


def too_late(now: TableSnapshot, ruling: PendingChange) -> PendingChange:
    """A move made for a person whose time ran out. The rest of that turn follows at once."""
    seat, after = now.state.to_move, ruling.state
    goes_on = after.to_move == seat and after.scores == now.state.scores
    late = ruling._replace(data=ruling.data | {"overdue": goes_on})
    return late if now.metadata.overdue else noted(late, seat, "late", now.state)


def in_time(now: TableSnapshot, ruling: PendingChange) -> PendingChange:
    """Past a table's time limit, the move that completes a round also stops the game."""
    late = now.metadata.ends_at is not None and time.time() >= now.metadata.ends_at
    if late and "steps" in ruling.data and history.round_begins(ruling.state):
        stopped = ruling.state.stop()
        return PendingChange(ruling.kind, ruling.data | outcome(stopped), stopped)
    return ruling


def hint_taken(now: TableSnapshot, seat: int) -> PendingChange | None:
    """A hint is noted once, however many of its steps are asked for."""
    ruling = noted(PendingChange("hint", {}, now.state), seat, "hint")
    return None if Note(**ruling.data["note"]) in now.metadata.notes else ruling


def noted(ruling: PendingChange, seat: int, kind: str, after: State | None = None) -> PendingChange:
    """The ruling with a line for the log, which follows the events of ``after``."""
    note = Note(len((after or ruling.state).view(None).log), seat, kind)
    return ruling._replace(data=ruling.data | {"note": note._asdict()})


def _read(rules: AnyRules, text: str) -> Move | str:
    """Text that is no move is refused later, after any fault of its version or seat."""
    try:
        return rules.parse(text)
    except IllegalMove:
        return text


def _played(kind: str, data: dict[str, Any], states: Sequence[State]) -> PendingChange:
    steps = [history.last_step(state) for state in states]
    return PendingChange(kind, {**data, "steps": steps, **outcome(states[-1])}, states[-1])


def outcome(state: State) -> dict[str, Any]:
    return {"outcome": state.record()["outcome"]} if state.is_over else {}
