"""A table at one version. It never changes, so it can be read without the table's lock."""

import time
from typing import Final, Literal, NamedTuple, Self

from cobblekey.core.errors import IllegalMove
from cobblekey.core.state import State
from cobblekey.games import from_record
from cobblekey.server.storage.store import Change, StoredTable
from cobblekey.tables.errors import Conflict, Forbidden, Unidentified
from cobblekey.tables.metadata import TableMetadata
from cobblekey.tables.tokens import digest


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


class TableSnapshot:
    __slots__ = (
        "answering",
        "deciding",
        "metadata",
        "question",
        "since",
        "state",
        "status",
        "timed",
    )

    def __init__(self, metadata: TableMetadata, state: State) -> None:
        self.metadata: Final = metadata
        self.state: Final = state
        self.status: Final = _status(metadata, state)
        asked, seats = state.answering, metadata.seats
        self.answering: Final = asked and tuple(s for s in asked if s not in metadata.answered)
        """The seats that may still accept or challenge."""
        playing = self.status == "playing" and not metadata.paused
        self.deciding: Final = (self.answering or (state.to_move,)) if playing else ()
        """The seats that may send a move."""
        self.timed: Final = self._timed()
        """The people whose time is running."""
        by_bot = not asked and seats[state.to_move].bot
        self.question: Final = self.status, metadata.last_move, bool(asked), by_bot, metadata.paused
        """Stays equal for as long as the same decision is awaited."""
        self.since = time.monotonic()
        """When the question was put. Loading puts it afresh, so downtime costs nobody their say."""

    @classmethod
    def replay(cls, stored: StoredTable) -> Self:
        metadata = TableMetadata.from_setup(stored.setup)
        record = stored.start | {"moves": list(stored.start["moves"])}
        for change in stored.changes:
            metadata = metadata.after(change)
            if "keep" in change.data:
                del record["moves"][change.data["keep"] :]
            record["moves"] += change.data.get("steps", [])
            record["outcome"] = change.data.get("outcome", record["outcome"])
        return cls(metadata, from_record(record))

    def after(self, change: Change, state: State) -> Self:
        moment = type(self)(self.metadata.after(change), state)
        if moment.question == self.question:
            moment.since = self.since
        return moment

    @property
    def bot_to_move(self) -> int | None:
        for seat in self.deciding:
            if self.metadata.seats[seat].bot:
                return seat
        return None

    def _timed(self) -> tuple[int, ...]:
        seats, settings = self.metadata.seats, self.metadata.settings
        if not (settings.answer_seconds if self.answering else settings.turn_seconds):
            return ()
        people = (seat for seat in self.deciding if seats[seat].is_person)
        # A shared device has as long as it likes to answer.
        return tuple(seat for seat in people if not (self.answering and seats[seat].shared))

    @property
    def seconds_left(self) -> float | None:
        if not self.timed:
            return None
        if self.metadata.overdue and not self.answering:
            return 0.0
        settings = self.metadata.settings
        allowed = settings.answer_seconds if self.answering else settings.turn_seconds
        return max(0.0, self.since + (allowed or 0) - time.monotonic())

    @property
    def awake(self) -> bool:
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
        hashes = [seat.ticket_hash for seat in self.metadata.seats]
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
        if self.metadata.settings.classroom:
            raise Forbidden("class_table")

    def check_over(self) -> None:
        if not self.state.is_over:
            raise Conflict("game_not_over")

    def check_person(self, seat: int) -> None:
        if not self.metadata.seats[seat].is_person:
            raise Forbidden("seat_has_bot")


def _status(metadata: TableMetadata, state: State) -> Literal["waiting", "playing", "over"]:
    if state.is_over:
        return "over"
    for seat in metadata.seats:
        if seat.is_open or seat.awaited:
            return "waiting"
    return "playing"
