"""A table at one version. It is immutable, so it can be read without the table's lock."""

import time
from typing import Final, Literal, NamedTuple, Self

from cobblekey.core import history
from cobblekey.core.errors import IllegalMove
from cobblekey.core.state import State
from cobblekey.games import from_record
from cobblekey.tables.errors import Conflict, Forbidden, Unauthorized
from cobblekey.tables.events import TableEvent
from cobblekey.tables.metadata import TableMetadata
from cobblekey.tables.ports import StoredTable
from cobblekey.tables.tokens import digest

TableStatus = Literal["waiting", "playing", "over"]
MAX_HOLD_SECONDS = 60


class Caller(NamedTuple):
    """Who is asking: a seat, the host, or by default a spectator."""

    seat: int | None = None
    is_host: bool = False
    is_covered: bool = False
    """A player who asked for no hand, as a shared device does between turns."""

    @property
    def is_spectator(self) -> bool:
        return self.seat is None and not self.is_host and not self.is_covered

    def covered(self) -> "Caller":
        """The same caller, shown the players' names but no hand."""
        return self if self.seat is None else Caller(is_covered=True)

    def own_seat(self) -> int:
        if self.seat is not None:
            return self.seat
        if self.is_host:
            raise Forbidden("host_has_no_seat")
        raise Unauthorized("token_needed")

    def check_controls(self, seat: int) -> None:
        """The host may change any seat, and a player their own."""
        if self.is_spectator:
            raise Unauthorized("token_needed")
        if not self.is_host and self.seat != seat:
            raise Forbidden("host_only")


class Decision(NamedTuple):
    """What a table is waiting for. It stays equal while votes, hints and answers come and go."""

    status: TableStatus
    last_move: int
    is_answer: bool
    bot: str | None
    paused: bool


class TableSnapshot:
    def __init__(self, code: str, metadata: TableMetadata, state: State) -> None:
        self.code: Final = code
        self.metadata: Final = metadata
        self.state: Final = state
        self.rules: Final = history.rules_of(state)
        self.status: Final = _status(metadata, state)
        self.answering: Final = tuple(s for s in state.answering if s not in metadata.answered)
        """The seats that may still accept or challenge."""
        self.waiting_since = time.monotonic()
        """When the wait for ``decision`` began. Loading restarts it, so downtime costs no turn."""

    @classmethod
    def replay(cls, code: str, stored: StoredTable) -> Self:
        metadata = TableMetadata.from_setup(stored.setup)
        record = stored.start.copy()
        record["moves"] = list(record["moves"])
        for event in stored.events:
            metadata = metadata.apply(event)
            if event["type"] == "take_back":
                del record["moves"][event["keep"] :]
            record["moves"] += event.get("steps", [])
            if "outcome" in event:
                record["outcome"] = event["outcome"]
        return cls(code, metadata, from_record(record))

    def apply(self, event: TableEvent, state: State) -> Self:
        """The next version. ``state`` is the game as the event leaves it."""
        after = type(self)(self.code, self.metadata.apply(event), state)
        hold_released = event["type"] == "hold" and not event["hold"]
        if after.decision == self.decision and not hold_released:
            after.waiting_since = self.waiting_since
        return after

    @property
    def version(self) -> int:
        return self.metadata.version

    @property
    def decision(self) -> Decision:
        is_answer = bool(self.state.answering)
        bot = None if is_answer else self.metadata.seats[self.state.to_move].bot
        return Decision(self.status, self.metadata.last_move, is_answer, bot, self.metadata.paused)

    @property
    def deciding(self) -> tuple[int, ...]:
        """The seats that may send a move."""
        if self.status != "playing" or self.metadata.paused:
            return ()
        return self.answering or (self.state.to_move,)

    @property
    def bot_to_move(self) -> int | None:
        for seat in self.deciding:
            if self.metadata.seats[seat].bot:
                return seat
        return None

    @property
    def timed(self) -> tuple[int, ...]:
        """The people whose time is running."""
        if not self._seconds_allowed:
            return ()
        seats = self.metadata.seats
        people = [seat for seat in self.deciding if seats[seat].is_person]
        # A shared device has as long as it likes to answer, since it is passed from hand to hand.
        return tuple(seat for seat in people if not (self.answering and seats[seat].shared))

    @property
    def _seconds_allowed(self) -> float:
        settings = self.metadata.settings
        return (settings.answer_seconds if self.answering else settings.turn_seconds) or 0

    def seconds_left(self, monotonic_now: float) -> float | None:
        if not self.timed:
            return None
        if self.metadata.overdue and not self.answering:
            return 0.0
        allowed = self._seconds_allowed + (MAX_HOLD_SECONDS if self.holding else 0)
        return max(0.0, self.waiting_since + allowed - monotonic_now)

    @property
    def holding(self) -> list[int]:
        """The people whose time has yet to start, because they cannot see the table."""
        return [seat for seat in self.timed if self.metadata.holds.get(seat)]

    @property
    def needs_scheduler(self) -> bool:
        """Whether the table will change even if no person acts."""
        return self.bot_to_move is not None or bool(self.timed)

    def identify(self, token: str | None) -> Caller | None:
        """Whose token this is. None for a wrong one."""
        if token is None:
            return Caller()
        hashed = digest(token)
        for number, seat in enumerate(self.metadata.seats):
            if seat.token_hash == hashed:
                return Caller(number)
        return Caller(is_host=True) if hashed == self.metadata.host_hash else None

    def seat_for(self, ticket: str) -> int | None:
        hashed = digest(ticket)
        for number, seat in enumerate(self.metadata.seats):
            if seat.ticket_hash == hashed:
                return number
        return None

    def check_started(self) -> None:
        if self.status == "waiting":
            raise Conflict("table_waiting")

    def check_playing(self) -> None:
        self.check_started()
        if self.state.is_over:
            raise IllegalMove("game_over")

    def check_not_in_class(self) -> None:
        """At a class's table it is for the teacher to move people, and to end or restart play."""
        if self.metadata.settings.classroom:
            raise Forbidden("class_table")

    def check_over(self) -> None:
        if not self.state.is_over:
            raise Conflict("game_not_over")

    def check_person(self, seat: int) -> None:
        if not self.metadata.seats[seat].is_person:
            raise Forbidden("seat_has_bot")

    def check_deciding(self, seat: int) -> None:
        self.check_playing()
        self.check_person(seat)
        if self.metadata.paused:
            raise Conflict("table_paused")
        if seat not in self.deciding:
            raise Forbidden("seat_not_to_move")


def _status(metadata: TableMetadata, state: State) -> TableStatus:
    if state.is_over:
        return "over"
    if any(seat.is_open or seat.awaited for seat in metadata.seats):
        return "waiting"
    return "playing"
