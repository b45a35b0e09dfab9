"""The filter on hidden cards: a table as one caller may see it.

Each answer is a pure function of a snapshot, a caller and the time. Whatever it says of the game
comes from that caller's view, which ``Rules.observe`` and ``Event.seen_by`` build up.
"""

import time
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from cobblekey.core import history, validate
from cobblekey.core.game_json import GameView
from cobblekey.core.json_types import RecordJson
from cobblekey.core.move import ACCEPT, CHALLENGE, is_complete
from cobblekey.core.state import State
from cobblekey.tables.messages import (
    LegalMoves,
    ReplayFrame,
    SeatJson,
    TableBody,
    TableGuide,
    TableMessage,
    TakeBackJson,
)
from cobblekey.tables.snapshot import Caller, TableSnapshot

MAX_LEGAL = 2000


class Instant(NamedTuple):
    """The time, on the clock of the turn timers and on that of a class's time limit."""

    monotonic: float
    unix: float

    @classmethod
    def now(cls) -> "Instant":
        return cls(time.monotonic(), time.time())


def table_body(snapshot: TableSnapshot, caller: Caller, now: Instant) -> TableBody:
    """The whole table, as a request is answered."""
    return _body(snapshot, caller, now, snapshot.state.view(caller.seat).to_json())


def table_message(
    snapshot: TableSnapshot, caller: Caller, now: Instant, known: State | None = None
) -> TableMessage:
    """The table for a socket: no material, and no line of the log that ``known`` already had."""
    state, seat = snapshot.state, caller.seat
    new_events = history.events_since(state, known, seat) if known else None
    if new_events is None:
        view = history.view_json(state, seat, state.view(seat).log)
        return {"type": "table", "table": _body(snapshot, caller, now, view)}
    view = history.view_json(state, seat, new_events)
    return {"type": "change", "table": _body(snapshot, caller, now, view)}


def legal_moves(snapshot: TableSnapshot, caller: Caller) -> LegalMoves:
    if caller.seat not in snapshot.deciding or caller.seat not in snapshot.metadata.people:
        return {"legal": [], "legal_complete": True}
    if snapshot.answering:
        return {"legal": [str(ACCEPT), str(CHALLENGE)], "legal_complete": True}
    moves = snapshot.state.view(caller.seat).legal_moves()
    found = [str(move) for move in islice(moves, MAX_LEGAL + 1)]
    is_whole = len(found) <= MAX_LEGAL and is_complete(moves)
    return {"legal": found[:MAX_LEGAL], "legal_complete": is_whole}


def guide(snapshot: TableSnapshot, caller: Caller, draft: Sequence[str]) -> TableGuide:
    """Where the caller's half-built play stands, and every step that can follow."""
    seat = caller.own_seat()
    snapshot.check_playing()
    view = snapshot.state.view(seat)
    return {"version": snapshot.version, **view.rules.guide(view.observation, draft)}


def record(snapshot: TableSnapshot) -> RecordJson:
    """The whole game, secrets included, so only once it is over."""
    snapshot.check_over()
    return snapshot.state.record()


def replay_frame(states: Sequence[State], caller: Caller, move: int) -> ReplayFrame:
    """One moment of a finished game, with every hand shown. ``states`` runs from the deal on."""
    last = len(states) - 1
    state = states[validate.number(move, "move", 0, last)]
    public = history.view_json(state, None, ())
    hands: list[Mapping[str, object]] = []
    for seat in range(state.players):
        own = history.view_json(state, seat, ()).items()
        hands.append({key: part for key, part in own if key != "seat" and part != public.get(key)})
    view = history.view_json(state, caller.seat, state.view(caller.seat).log)
    return {"move": move, "moves": last, "view": view, "hands": hands}


def _body(snapshot: TableSnapshot, caller: Caller, now: Instant, view: GameView) -> TableBody:
    metadata, state, rules = snapshot.metadata, snapshot.state, snapshot.rules
    settings, ends_at = metadata.settings_for(caller.seat), metadata.ends_at
    # Until every seat is taken nobody sees a card, so that nobody can choose a seat by its hand.
    waiting = snapshot.status == "waiting"
    seconds_left = _seconds_left(snapshot, caller, now)
    return {
        "code": snapshot.code,
        "version": snapshot.version,
        "status": snapshot.status,
        "game": rules.game,
        "options": dict(rules.options),
        "help": settings.help or ("read" if rules.players_judge else "guided"),
        "hints": settings.hints,
        "hint_steps": settings.hint_steps,
        "keys_face_down": settings.keys_face_down,
        "classroom": settings.classroom,
        "seat": caller.seat,
        "seats": _seats(snapshot, caller),
        "to_move": None if waiting else state.to_move,
        "is_over": state.is_over,
        "scores": list(state.scores),
        "answering": list(snapshot.answering),
        "notes": list(metadata.notes),
        "take_back": _take_back(snapshot),
        "stop_votes": sorted(metadata.stop_votes),
        "rematch": metadata.rematch,
        "paused": metadata.paused,
        "holding": snapshot.holding,
        "answer_within": seconds_left if snapshot.answering else None,
        "move_within": None if snapshot.answering else seconds_left,
        "ends_within": None if ends_at is None else max(0, round(ends_at - now.unix)),
        "view": None if waiting else view,
    }


def _seats(snapshot: TableSnapshot, caller: Caller) -> list[SeatJson]:
    return [
        {
            "name": None if caller.is_spectator and not seat.is_recorded_bot else seat.name,
            "bot": seat.bot,
            "open": snapshot.status == "waiting" and seat.is_open,
            "away": seat.token_hash is not None and seat.bot is not None,
            "awaited": seat.awaited,
            "shared": seat.shared,
            "program": seat.program,
        }
        for seat in snapshot.metadata.seats
    ]


def _take_back(snapshot: TableSnapshot) -> TakeBackJson | None:
    request = snapshot.metadata.take_back
    return {"seat": request["seat"], "agreed": request["agreed"]} if request else None


def _seconds_left(snapshot: TableSnapshot, caller: Caller, now: Instant) -> float | None:
    seconds = snapshot.seconds_left(now.monotonic)
    answers_untimed = caller.seat in snapshot.answering and caller.seat not in snapshot.timed
    return None if seconds is None or answers_untimed else round(seconds, 1)
