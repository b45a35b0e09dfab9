"""A table at one version. It never changes, so it can be read without the table's lock."""

import time
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, NamedTuple, Self

from cobblekey.core.errors import IllegalMove
from cobblekey.core.state import State
from cobblekey.games import from_record
from cobblekey.server.refusals import Conflict, Forbidden, Unidentified
from cobblekey.server.storage.store import Change, StoredTable
from cobblekey.server.tables.ledger import Ledger
from cobblekey.server.tables.tokens import digest


class Caller(NamedTuple):
    seat: int | None = None
    is_host: bool = False

    @property
    def is_spectator(self) -> bool:
        return self.seat is None and not self.is_host

    def own_seat(self) -> int:
        if self.seat is None:
            raise Forbidden("host_has_no_seat") if self.is_host else Unidentified("token_needed")
        return self.seat


@dataclass(frozen=True)
class Moment:
    ledger: Ledger
    state: State
    since: float = field(default_factory=time.monotonic)
    """When the question was put. Loading puts it afresh, so downtime costs nobody their say."""

    @classmethod
    def replay(cls, stored: StoredTable) -> Self:
        ledger = Ledger.from_setup(stored.setup)
        record = stored.start | {"moves": list(stored.start["moves"])}
        for change in stored.changes:
            ledger = ledger.after(change)
            if "keep" in change.data:
                del record["moves"][change.data["keep"] :]
            record["moves"] += change.data.get("steps", [])
            record["outcome"] = change.data.get("outcome", record["outcome"])
        return cls(ledger, from_record(record))

    def after(self, change: Change, state: State) -> Self:
        moment = type(self)(self.ledger.after(change), state)
        return replace(moment, since=self.since) if moment.question == self.question else moment

    @cached_property
    def status(self) -> Literal["waiting", "playing", "over"]:
        if self.state.is_over:
            return "over"
        missing = any(seat.is_open or seat.awaited for seat in self.ledger.seats)
        return "waiting" if missing else "playing"

    @cached_property
    def question(self) -> tuple[object, ...]:
        """Stays equal for as long as the same decision is awaited."""
        answering = bool(self.state.answering)
        by_bot = not answering and self.ledger.seats[self.state.to_move].bot
        return self.status, self.ledger.last_move, answering, by_bot, self.ledger.paused

    @cached_property
    def answering(self) -> tuple[int, ...]:
        """The seats that may still accept or challenge."""
        return tuple(seat for seat in self.state.answering if seat not in self.ledger.answered)

    @cached_property
    def deciding(self) -> tuple[int, ...]:
        """The seats that may send a move."""
        if self.status != "playing" or self.ledger.paused:
            return ()
        return self.answering or (self.state.to_move,)

    @property
    def bot_to_move(self) -> int | None:
        return next((seat for seat in self.deciding if self.ledger.seats[seat].bot), None)

    @cached_property
    def timed(self) -> tuple[int, ...]:
        """The people whose time is running. A shared device has as long as it likes to answer."""
        seats, terms = self.ledger.seats, self.ledger.terms
        people = [seat for seat in self.deciding if seats[seat].is_person]
        if self.answering:
            return tuple(seat for seat in people if terms.answer_seconds and not seats[seat].shared)
        return tuple(people) if terms.turn_seconds else ()

    @property
    def seconds_left(self) -> float | None:
        if not self.timed:
            return None
        if self.ledger.overdue and not self.answering:
            return 0.0
        terms = self.ledger.terms
        allowed = terms.answer_seconds if self.answering else terms.turn_seconds
        return max(0.0, self.since + (allowed or 0) - time.monotonic())

    @cached_property
    def awake(self) -> bool:
        """Whether the table will change even if no person acts."""
        return self.bot_to_move is not None or bool(self.timed)

    def identify(self, token: str | None) -> Caller | None:
        """Whose token this is. None for a wrong one."""
        if token is None:
            return Caller()
        hashed = digest(token)
        for number, seat in enumerate(self.ledger.seats):
            if seat.token_hash == hashed:
                return Caller(number)
        return Caller(is_host=True) if hashed == self.ledger.host_hash else None

    def seat_for(self, ticket: str) -> int | None:
        hashes = [seat.ticket_hash for seat in self.ledger.seats]
        return hashes.index(digest(ticket)) if digest(ticket) in hashes else None

    def check_started(self) -> None:
        if self.status == "waiting":
            raise Conflict("table_waiting")

    def check_playing(self) -> None:
        self.check_started()
        if self.state.is_over:
            raise IllegalMove("game_over")

    def check_own_table(self) -> None:
        """At a class's table it is for the teacher to move people, and to end or restart play."""
        if self.ledger.terms.classroom:
            raise Forbidden("class_table")

    def check_over(self) -> None:
        if not self.state.is_over:
            raise Conflict("game_not_over")

    def check_person(self, seat: int) -> None:
        if not self.ledger.seats[seat].is_person:
            raise Forbidden("seat_has_bot")
