"""All that is true of a table apart from its game. The stored changes alone decide it."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from cobblekey.server.storage.store import Change
from cobblekey.tables.tokens import Receipt

FIRST_VERSION = 1


class Seat(NamedTuple):
    """With both a token and a bot, the bot stands in for a person who may come back."""

    name: str | None = None
    bot: str | None = None
    token_hash: str | None = None
    receipt: Receipt | None = None
    """Of the request that joined the seat."""
    shared: bool = False
    """Whether it is one of several that are played on one device."""
    awaited: bool = False
    """Whether its person has yet to come to a rematch."""
    ticket_hash: str | None = None
    ticket_used: bool = False
    pupil: int | None = None

    @property
    def is_open(self) -> bool:
        return self.bot is None and self.token_hash is None

    @property
    def is_person(self) -> bool:
        return self.bot is None and self.token_hash is not None


class TableSettings(NamedTuple):
    """What the host chose that is no rule of the game."""

    private: bool = False
    answer_seconds: float | None = None
    turn_seconds: float | None = None
    help: str | None = None
    hints: bool = True
    classroom: str | None = None


class Sent(NamedTuple):
    """A move as a person sent it, kept so that a second copy is known for one."""

    seat: int
    version: int
    notation: str


class Note(NamedTuple):
    """Something for the log that is no move. ``at`` is how many events came before it."""

    at: int
    seat: int
    kind: str


class TakeBack(NamedTuple):
    """A wish to go back to when ``keep`` moves had been made."""

    seat: int
    keep: int
    agreed: list[int]


class TableMetadata(NamedTuple):
    seats: tuple[Seat, ...]
    host_hash: str
    receipt: Receipt
    settings: TableSettings
    version: int = FIRST_VERSION
    last_move: int = 0
    """The version made by the last move that was no answer: where a challenge window opens."""
    answered: frozenset[int] = frozenset()
    stop_votes: frozenset[int] = frozenset()
    sent: tuple[Sent, ...] = ()
    notes: tuple[Note, ...] = ()
    take_back: TakeBack | None = None
    overdue: bool = False
    """Whether the time ran out earlier in this same turn."""
    rematch: str | None = None
    paused: bool = False
    ends_at: float | None = None
    """After this time, the game stops once every seat has had as many turns."""

    @classmethod
    def from_setup(cls, setup: Mapping[str, Any]) -> "TableMetadata":
        return cls(
            seats=tuple(Seat(**seat) for seat in setup["seats"]),
            host_hash=setup["host_hash"],
            receipt=Receipt(**setup["receipt"]),
            settings=TableSettings(
                **{name: setup[name] for name in TableSettings._fields if name in setup}
            ),
        )

    @property
    def people(self) -> frozenset[int]:
        return frozenset(number for number, seat in enumerate(self.seats) if seat.is_person)

    def after(self, change: Change) -> "TableMetadata":
        if change.version != self.version + 1:
            raise ValueError("a change is missing")
        data, changed = change.data, self._changed(change)
        if "sent" in data:
            # To play on is to say no to a take-back.
            changed |= {"sent": (*self.sent, Sent(**data["sent"])), "take_back": None}
        if "note" in data:
            new = Note(**data["note"])
            # After a take-back the log is shorter than it was.
            older = (note._replace(at=min(note.at, new.at)) for note in self.notes)
            changed["notes"] = (*older, new)
        return self._replace(version=change.version, **changed)

    def _changed(self, change: Change) -> dict[str, Any]:
        data = change.data
        afresh = {"last_move": change.version, "answered": frozenset()}
        match change.kind:
            case "move":
                return afresh | {"overdue": data.get("overdue", False)}
            case "answer":
                return {"answered": self.answered.union(data["seats"])}
            case "seat":
                return self._reseated(data["seat"], data["now"])
            case "stop_vote":
                others = self.stop_votes - {data["seat"]}
                return {"stop_votes": others | {data["seat"]} if data["agree"] else others}
            case "take_back_vote":
                return {"take_back": data["wish"] and TakeBack(**data["wish"])}
            case "take_back":
                return afresh | {"take_back": None, "overdue": False}
            case "hint" | "stop":
                return {}
            case "orders":
                return {name: data[name] for name in ("host_hash", "paused", "ends_at")}
            case "rematch":
                return {"rematch": data["code"]}
        raise ValueError("an unknown kind of change")

    def _reseated(self, number: int, stored: Mapping[str, Any]) -> dict[str, Any]:
        receipt = stored["receipt"] and Receipt(*stored["receipt"])
        seat = Seat(**{**stored, "receipt": receipt})
        return {
            "seats": (*self.seats[:number], seat, *self.seats[number + 1 :]),
            "stop_votes": self.stop_votes - (set() if seat.is_person else {number}),
            "take_back": None,
        }
