"""The one way out: all that a caller learns of a game is built here, from their view of it."""

import json
import time
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import islice
from operator import attrgetter
from typing import Any, NamedTuple

from cobblekey.core import history
from cobblekey.core.errors import TooComplex
from cobblekey.core.move import ACCEPT, CHALLENGE
from cobblekey.core.rules import AnyRules
from cobblekey.core.state import State
from cobblekey.server.tables.ledger import Ledger
from cobblekey.server.tables.moment import Caller, Moment

MOST_LEGAL = 2000


to_text = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode
_STEADY = attrgetter("seats", "notes", "take_back", "rematch", "paused", "stop_votes")


class _Told(NamedTuple):
    """A seat's view of one state as JSON text, with the brackets left off."""

    state: State
    outline: str
    log: str


class Teller:
    """Writes a table's body. It keeps what each seat was last told, and adds only the news."""

    def __init__(self, code: str, rules: AnyRules) -> None:
        self._code, self._rules = code, rules
        self._told: dict[int | None, _Told] = {}
        self._steady_told: dict[bool, tuple[object, str]] = {}

    def live(self, now: Moment, caller: Caller) -> str:
        """The body without the material, which is large and never changes."""
        return self._body(now, caller, "", {})

    def whole(self, now: Moment, caller: Caller, more: Mapping[str, Any]) -> str:
        return self._body(now, caller, self._material, more)

    @cached_property
    def _material(self) -> str:
        return f',"material":{to_text(self._rules.material())}'

    def _body(self, now: Moment, caller: Caller, material: str, more: Mapping[str, Any]) -> str:
        facts = {"code": self._code, **_passing_facts(now, caller.seat), **more}
        view, waiting = "null", now.status == "waiting"
        if not waiting:
            told = self._tell(now.state, caller.seat)
            view = f'{{{told.outline}{material},"log":[{told.log}]}}'
        steady = self._steady(now.ledger, waiting, not caller.is_spectator)
        return f'{to_text(facts)[:-1]},{steady},"view":{view}}}'

    def _steady(self, ledger: Ledger, waiting: bool, named: bool) -> str:
        sources = _STEADY(ledger), waiting
        if named not in self._steady_told or self._steady_told[named][0] != sources:
            text = to_text(_steady_facts(self._rules, ledger, waiting, named))[1:-1]
            self._steady_told[named] = sources, text
        return self._steady_told[named][1]

    def _tell(self, state: State, seat: int | None) -> _Told:
        last = self._told.get(seat)
        if last and last.state is state:
            return last
        news = history.news(state, last.state, seat) if last else None
        old = last.log if last and news is not None else ""
        events = state.view(seat).log if news is None else news
        new = to_text([event.to_json() for event in events])[1:-1]
        outline = to_text(history.outline(state, seat))[1:-1]
        told = self._told[seat] = _Told(
            state, outline, f"{old},{new}" if old and new else old + new
        )
        return told


def _steady_facts(rules: AnyRules, ledger: Ledger, waiting: bool, named: bool) -> dict[str, Any]:
    """The part of a body that a move leaves alone."""
    wish, reads = ledger.take_back, rules.options.get("referee") == "challenge"
    return {
        "game": rules.game,
        "options": dict(rules.options),
        "seats": [
            {
                "name": seat.name if named else None,
                "bot": seat.bot,
                "open": waiting and seat.is_open,
                "away": seat.token_hash is not None and seat.bot is not None,
                "awaited": seat.awaited,
                "shared": seat.shared,
            }
            for seat in ledger.seats
        ],
        "help": ledger.terms.help or ("read" if reads else "guided"),
        "hints": ledger.terms.hints,
        "notes": [note._asdict() for note in ledger.notes],
        "take_back": wish and {"seat": wish.seat, "agreed": wish.agreed},
        "rematch": ledger.rematch,
        "classroom": ledger.terms.classroom,
        "paused": ledger.paused,
        "stop_votes": sorted(ledger.stop_votes),
    }


def _passing_facts(now: Moment, seat: int | None) -> dict[str, Any]:
    state, left, ends_at = now.state, now.seconds_left, now.ledger.ends_at
    seconds = None if left is None else round(left, 1)
    untimed = seat in now.answering and seat not in now.timed
    return {
        "version": now.ledger.version,
        "status": now.status,
        "seat": seat,
        "to_move": None if now.status == "waiting" else state.to_move,
        "is_over": state.is_over,
        "scores": state.scores,
        "answering": now.answering,
        "answer_within": seconds if now.answering and not untimed else None,
        "move_within": None if now.answering else seconds,
        "ends_within": ends_at and max(0, round(ends_at - time.time())),
    }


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
