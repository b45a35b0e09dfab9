"""The one way out: all that a caller learns of a game is built here, from their view of it."""

from collections.abc import Sequence
from itertools import islice
from typing import Any

from cobblekey.core import fields
from cobblekey.core.errors import TooComplex
from cobblekey.core.move import ACCEPT, CHALLENGE
from cobblekey.server.tables.moment import Caller, Moment

MOST_LEGAL = 2000


def table_body(code: str, now: Moment, caller: Caller) -> dict[str, Any]:
    view, ledger = now.state.view(caller.seat), now.ledger
    waiting, seconds = now.status == "waiting", now.seconds_to_answer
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
                "open": seat.is_open,
            }
            for seat in ledger.seats
        ],
        "to_move": None if waiting else view.to_move,
        "is_over": view.is_over,
        "scores": list(view.scores),
        "answering": list(now.answering),
        "answer_within": None if seconds is None else round(seconds, 1),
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
    if caller.seat in now.answering:
        found = [str(ACCEPT), str(CHALLENGE)]
    elif caller.seat in now.deciding:
        try:
            for move in islice(now.state.view(caller.seat).legal_moves(), MOST_LEGAL + 1):
                found.append(str(move))
        except TooComplex:
            complete = False
    return {"legal": found[:MOST_LEGAL], "legal_complete": complete and len(found) <= MOST_LEGAL}


def guide(now: Moment, seat: int, draft: Sequence[str]) -> dict[str, Any]:
    view = now.state.view(seat)
    return {"version": now.ledger.version, **view.rules.guide(view.sight, draft)}
