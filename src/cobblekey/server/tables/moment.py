"""A table at one version. It never changes, so it can be read without the table's lock."""

import time
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, Self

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


@dataclass(frozen=True, slots=True)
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
            record["moves"] += change.data.get("steps", [])
            record["outcome"] = change.data.get("outcome")
        return cls(ledger, from_record(record))

    def after(self, change: Change, state: State) -> Self:
        moment = replace(self, ledger=self.ledger.after(change), state=state)
        if moment.question == self.question:
            return moment
        return replace(moment, since=time.monotonic())

    @property
    def status(self) -> Literal["waiting", "playing", "over"]:
        if any(seat.is_open for seat in self.ledger.seats):
            return "waiting"
        return "over" if self.state.is_over else "playing"

    @property
    def question(self) -> tuple[object, ...]:
        """Stays equal for as long as the same decision is awaited."""
        return self.status, self.ledger.last_move, bool(self.state.answering)

    @property
    def answering(self) -> tuple[int, ...]:
        """The seats that may still accept or challenge."""
        return tuple(seat for seat in self.state.answering if seat not in self.ledger.answered)

    @property
    def deciding(self) -> tuple[int, ...]:
        """The seats that may send a move."""
        return (self.answering or (self.state.to_move,)) if self.status == "playing" else ()

    @property
    def bot_to_move(self) -> int | None:
        return next((seat for seat in self.deciding if self.ledger.seats[seat].bot), None)

    @property
    def seconds_to_answer(self) -> float | None:
        if not self.answering or self.ledger.answer_seconds is None:
            return None
        return max(0.0, self.since + self.ledger.answer_seconds - time.monotonic())

    @property
    def awake(self) -> bool:
        """Whether the table will change even if no person acts."""
        return self.bot_to_move is not None or self.seconds_to_answer is not None

    def identify(self, token: str | None) -> Caller | None:
        """Whose token this is. None for a wrong one."""
        if token is None:
            return Caller()
        hashed = digest(token)
        for number, seat in enumerate(self.ledger.seats):
            if seat.token_hash == hashed:
                return Caller(number)
        return Caller(is_host=True) if hashed == self.ledger.host_hash else None

    def check_started(self) -> None:
        if self.status == "waiting":
            raise Conflict("table_waiting")
