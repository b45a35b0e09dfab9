"""A table as one caller may see it, built from their view of it."""

import time
from collections.abc import Sequence
from functools import cached_property
from operator import attrgetter
from typing import Any

from cobblekey.core import history
from cobblekey.core.log import Event
from cobblekey.core.rules import AnyRules
from cobblekey.core.state import State, setting, standing
from cobblekey.server.json_text import to_text
from cobblekey.tables.metadata import TableMetadata
from cobblekey.tables.snapshot import Caller, TableSnapshot

_STEADY = attrgetter("seats", "notes", "take_back", "rematch", "paused", "stop_votes")


class Teller:
    """Writes a table's body as JSON text. It keeps the parts that a move leaves alone."""

    def __init__(self, code: str, rules: AnyRules) -> None:
        self._code, self._rules = code, rules
        self._setting = _fields(setting(rules))
        self._shared: tuple[TableSnapshot | None, bool, str, str] = None, False, "", ""
        self._news: tuple[list[Event], str] = [], ""
        self._logs: dict[int | None, tuple[State, str]] = {}
        self._steady_told: dict[bool, tuple[object, str]] = {}

    def whole(self, now: TableSnapshot, caller: Caller, more: dict[str, Any]) -> str:
        log, added = self._log(now.state, caller.seat), f",{_fields(more)}" if more else ""
        return self._body(now, caller, log, self._material, added)

    def live(self, now: TableSnapshot, caller: Caller, told: State | None) -> tuple[str, bool]:
        """The body less the material, and whether its log only follows on from that of ``told``."""
        news = history.events_since(now.state, told, caller.seat) if told else None
        if news is None:
            return self._body(now, caller, self._log(now.state, caller.seat), "", ""), False
        if news != self._news[0]:
            self._news = news, _entries(news)
        return self._body(now, caller, self._news[1], "", ""), True

    @cached_property
    def _material(self) -> str:
        return f',"material":{to_text(self._rules.material())}'

    def _body(self, now: TableSnapshot, caller: Caller, log: str, material: str, more: str) -> str:
        seat, named = caller.seat, not caller.is_spectator
        if self._shared[:2] != (now, named):
            self._shared = now, named, *self._write_shared(now, named)
        _, _, facts, table = self._shared
        own = f'"seat":{"null" if seat is None else seat}'
        view = "null"
        if now.status != "waiting":
            hand = _fields(self._rules.private_json(history.observation(now.state, seat)))
            view = f'{{{own},{table},{hand}{material},"log":[{log}]}}'
        return f'{{{facts},{own},{_clocks(now, seat)}{more},"view":{view}}}'

    def _write_shared(self, now: TableSnapshot, named: bool) -> tuple[str, str]:
        """What is the same for every seat, in the body and in its view."""
        state, waiting = now.state, now.status == "waiting"
        facts = {
            "code": self._code,
            "version": now.metadata.version,
            "status": now.status,
            "to_move": None if waiting else state.to_move,
            "is_over": state.is_over,
            "scores": state.scores,
            "answering": now.answering,
        }
        table = standing(state) | self._rules.public_json(history.observation(state, None))
        steady = self._steady(now.metadata, waiting, named)
        return f"{_fields(facts)},{steady}", f"{self._setting},{_fields(table)}"

    def _steady(self, metadata: TableMetadata, waiting: bool, named: bool) -> str:
        sources = _STEADY(metadata), waiting
        if named not in self._steady_told or self._steady_told[named][0] != sources:
            text = _fields(_steady_facts(self._rules, metadata, waiting, named))
            self._steady_told[named] = sources, text
        return self._steady_told[named][1]

    def _log(self, state: State, seat: int | None) -> str:
        earlier, old = self._logs.get(seat, (None, ""))
        news = history.events_since(state, earlier, seat) if earlier else None
        parts = [_entries(state.view(seat).log)] if news is None else [old, _entries(news)]
        self._logs[seat] = state, ",".join(filter(None, parts))
        return self._logs[seat][1]


def _fields(facts: dict[str, Any]) -> str:
    return to_text(facts)[1:-1]


def _entries(events: Sequence[Event]) -> str:
    return to_text([event.to_json() for event in events])[1:-1]


def _steady_facts(
    rules: AnyRules, metadata: TableMetadata, waiting: bool, named: bool
) -> dict[str, Any]:
    """The part of a body that a move leaves alone."""
    wish, reads = metadata.take_back, rules.options.get("referee") == "challenge"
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
            for seat in metadata.seats
        ],
        "help": metadata.settings.help or ("read" if reads else "guided"),
        "hints": metadata.settings.hints,
        "notes": [note._asdict() for note in metadata.notes],
        "take_back": wish and {"seat": wish.seat, "agreed": wish.agreed},
        "rematch": metadata.rematch,
        "classroom": metadata.settings.classroom,
        "paused": metadata.paused,
        "stop_votes": sorted(metadata.stop_votes),
    }


def _clocks(now: TableSnapshot, seat: int | None) -> str:
    left, ends_at = now.seconds_left, now.metadata.ends_at
    if left is None and ends_at is None:
        return '"answer_within":null,"move_within":null,"ends_within":null'
    seconds = None if left is None else round(left, 1)
    untimed = seat in now.answering and seat not in now.timed
    clocks = {
        "answer_within": seconds if now.answering and not untimed else None,
        "move_within": None if now.answering else seconds,
        "ends_within": ends_at and max(0, round(ends_at - time.time())),
    }
    return _fields(clocks)
