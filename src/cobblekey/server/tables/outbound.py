"""The one way out: all that a caller learns of a game is built here, from their view of it."""

import time
from collections.abc import Sequence
from itertools import islice
from typing import Any

from cobblekey.core import fields
from cobblekey.core.errors import TooComplex
from cobblekey.core.move import ACCEPT, CHALLENGE
from cobblekey.core.state import State
from cobblekey.server.tables.moment import Caller, Moment

MOST_LEGAL = 2000


def table_body(code: str, now: Moment, caller: Caller) -> dict[str, Any]:
    view, ledger = now.state.view(caller.seat), now.ledger
    waiting, left, wish = now.status == "waiting", now.seconds_left, ledger.take_back
    seconds = None if left is None else round(left, 1)
    untimed = caller.seat in now.answering and caller.seat not in now.timed
    reads = view.rules.options.get("referee") == "challenge"
    return {
        "code": code,
        "game": view.game,
        "version": ledger.version,
        "status": now.status,
        "seat": caller.seat,
        "options": fields.plain(view.rules.options),
        "seats": [
            {
                "name": None if caller.is_spectator else seat.name,
                "bot": seat.bot,
                "open": waiting and seat.is_open,
                "away": seat.token_hash is not None and seat.bot is not None,
                "awaited": seat.awaited,
                "shared": seat.shared,
            }
            for seat in ledger.seats
        ],
        "to_move": None if waiting else view.to_move,
        "is_over": view.is_over,
        "scores": list(view.scores),
        "answering": list(now.answering),
        "answer_within": seconds if now.answering and not untimed else None,
        "move_within": None if now.answering else seconds,
        "help": ledger.terms.help or ("read" if reads else "guided"),
        "hints": ledger.terms.hints,
        "notes": [note._asdict() for note in ledger.notes],
        "take_back": wish and {"seat": wish.seat, "agreed": wish.agreed},
        "rematch": ledger.rematch,
        "classroom": ledger.terms.classroom,
        "paused": ledger.paused,
        "ends_within": ledger.ends_at and max(0, round(ledger.ends_at - time.time())),
        "stop_votes": sorted(ledger.stop_votes),
        "view": None if waiting else view.to_json(),
    }


def live_body(code: str, now: Moment, caller: Caller) -> dict[str, Any]:
    """The body without the material, which is large and never changes."""
    body = table_body(code, now, caller)
    if body["view"]:
        del body["view"]["material"]
    return body


def legal_moves(now: Moment, caller: Caller) -> dict[str, Any]:
    found: list[str] = []
    complete = True
    moving = caller.seat in now.deciding and caller.seat in now.ledger.people
    if moving and now.answering:
        found = [str(ACCEPT), str(CHALLENGE)]
    elif moving:
        try:
            for move in islice(now.state.view(caller.seat).legal_moves(), MOST_LEGAL + 1):
                found.append(str(move))
        except TooComplex:
            complete = False
    return {"legal": found[:MOST_LEGAL], "legal_complete": complete and len(found) <= MOST_LEGAL}


def guide(now: Moment, seat: int, draft: Sequence[str]) -> dict[str, Any]:
    view = now.state.view(seat)
    return {"version": now.ledger.version, **view.rules.guide(view.sight, draft)}


def open_hands(state: State, caller: Caller) -> dict[str, Any]:
    """For a finished game's replay: a view, and what each seat saw that a spectator did not."""
    rules = state.view(None).rules
    public, *own = (
        rules.describe(state.view(seat).sight) for seat in (None, *range(state.players))
    )
    view = state.view(caller.seat).to_json()
    del view["material"]
    hidden = [{name: part for name, part in seen.items() if part != public[name]} for seen in own]
    return {"view": view, "hands": hidden}
