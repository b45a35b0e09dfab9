"""All that is true of a table apart from its game, as a fold over its stored events."""

from collections.abc import Mapping
from typing import NamedTuple, assert_never

from cobblekey.tables.events import (
    HelpLevel,
    Note,
    SentMove,
    StoredSeat,
    TableEvent,
    TableSetup,
    TakeBackRequest,
)
from cobblekey.tables.tokens import Receipt

HINT_STEPS = 3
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
    help: HelpLevel | None = None
    hint_steps: int | None = None
    """Each of these two, if set, is in place of the table's. 0 steps means no hints."""
    program: bool = False
    """Whether somebody's own bot plays it. The table treats that as it does a person."""

    @property
    def is_open(self) -> bool:
        return self.bot is None and self.token_hash is None

    @property
    def is_person(self) -> bool:
        return self.bot is None and self.token_hash is not None

    @property
    def is_recorded_bot(self) -> bool:
        """Whether it only names a bot that played in the arena."""
        return self.program and self.token_hash is None

    def to_json(self) -> StoredSeat:
        stored: StoredSeat = {
            "name": self.name,
            "bot": self.bot,
            "token_hash": self.token_hash,
            "receipt": list(self.receipt) if self.receipt else None,
            "shared": self.shared,
            "awaited": self.awaited,
            "ticket_hash": self.ticket_hash,
            "ticket_used": self.ticket_used,
            "pupil": self.pupil,
        }
        if self.help is not None:
            stored["help"] = self.help
        if self.hint_steps is not None:
            stored["hint_steps"] = self.hint_steps
        if self.program:
            stored["program"] = True
        return stored

    @classmethod
    def from_json(cls, stored: StoredSeat) -> "Seat":
        return cls(
            name=stored["name"],
            bot=stored["bot"],
            token_hash=stored["token_hash"],
            receipt=Receipt(*stored["receipt"]) if stored["receipt"] else None,
            shared=stored["shared"],
            awaited=stored["awaited"],
            ticket_hash=stored["ticket_hash"],
            ticket_used=stored["ticket_used"],
            pupil=stored["pupil"],
            program=stored.get("program", False),
            help=stored.get("help"),
            hint_steps=stored.get("hint_steps"),
        )


class TableSettings(NamedTuple):
    """What the host chose that is no rule of the game."""

    private: bool = False
    answer_seconds: float | None = None
    turn_seconds: float | None = None
    help: HelpLevel | None = None
    hints: bool = True
    classroom: str | None = None
    keys_face_down: bool = False
    """Whether pages turn a claimed key over. Views keep it, since every player has seen it."""
    hint_steps: int = HINT_STEPS
    """How many steps of a hint may be taken. Only the last of ``HINT_STEPS`` gives the answer."""


class TableMetadata(NamedTuple):
    seats: tuple[Seat, ...]
    host_hash: str
    receipt: Receipt
    settings: TableSettings
    version: int = FIRST_VERSION
    last_move: int = 0
    """The version made by the last move that was no answer: where a challenge window opens."""
    answered: frozenset[int] = frozenset()
    holds: Mapping[int, bool] = {}
    """The seats that have held the timer since then, and whether each still does."""
    stop_votes: frozenset[int] = frozenset()
    sent: tuple[SentMove, ...] = ()
    notes: tuple[Note, ...] = ()
    take_back: TakeBackRequest | None = None
    overdue: bool = False
    """Whether the time ran out earlier in this same turn."""
    rematch: str | None = None
    paused: bool = False
    ends_at: float | None = None
    time_up: bool = False
    """Once it is, the game stops when every seat has had as many turns. The class says when, since
    it moves ``ends_at`` on if the server was off or asleep."""

    @classmethod
    def from_setup(cls, setup: TableSetup) -> "TableMetadata":
        return cls(
            seats=tuple(Seat.from_json(seat) for seat in setup["seats"]),
            host_hash=setup["host_hash"],
            receipt=Receipt.from_json(setup["receipt"]),
            settings=TableSettings(
                private=setup["private"],
                answer_seconds=setup["answer_seconds"],
                turn_seconds=setup["turn_seconds"],
                help=setup["help"],
                hints=setup["hints"],
                classroom=setup["classroom"],
                keys_face_down=setup.get("keys_face_down", False),
                hint_steps=setup.get("hint_steps", HINT_STEPS),
            ),
        )

    def to_setup(self) -> TableSetup:
        """What is stored of a table at its first version."""
        setup: TableSetup = {
            "seats": [seat.to_json() for seat in self.seats],
            "host_hash": self.host_hash,
            "receipt": self.receipt.to_json(),
            "private": self.settings.private,
            "answer_seconds": self.settings.answer_seconds,
            "turn_seconds": self.settings.turn_seconds,
            "help": self.settings.help,
            "hints": self.settings.hints,
            "classroom": self.settings.classroom,
        }
        if self.settings.keys_face_down:
            setup["keys_face_down"] = True
        if self.settings.hint_steps != HINT_STEPS:
            setup["hint_steps"] = self.settings.hint_steps
        return setup

    @property
    def people(self) -> frozenset[int]:
        return frozenset(number for number, seat in enumerate(self.seats) if seat.is_person)

    def settings_for(self, seat: int | None) -> TableSettings:
        """The table's, with any help that this seat has of its own."""
        if seat is None:
            return self.settings
        own = self.seats[seat]
        settings = self.settings._replace(help=own.help or self.settings.help)
        if own.hint_steps is None:
            return settings
        return settings._replace(hints=own.hint_steps > 0, hint_steps=own.hint_steps or HINT_STEPS)

    def apply(self, event: TableEvent) -> "TableMetadata":
        after = self._replace(version=self.version + 1)._apply_own_fields(event)
        if "sent" in event:
            # A person's move declines any take-back that is waiting.
            after = after._replace(sent=(*self.sent, event["sent"]), take_back=None)
        if "note" in event:
            after = after._replace(notes=_with_note(self.notes, event["note"]))
        return after

    def _apply_own_fields(self, event: TableEvent) -> "TableMetadata":
        match event["type"]:
            case "move":
                return self._after_move(overdue=event.get("overdue", False))
            case "answer":
                # A hold is for one decision, and a seat that has answered may be next to move.
                holds = {s: held for s, held in self.holds.items() if s not in event["seats"]}
                return self._replace(answered=self.answered.union(event["seats"]), holds=holds)
            case "seat":
                return self.with_seat(event["seat"], Seat.from_json(event["now"]))
            case "stop_vote":
                voter = {event["seat"]}
                votes = self.stop_votes | voter if event["agree"] else self.stop_votes - voter
                return self._replace(stop_votes=votes)
            case "stop_declined":
                return self._replace(stop_votes=frozenset())
            case "hold":
                return self._replace(holds={**self.holds, event["seat"]: event["hold"]})
            case "take_back_vote":
                return self._replace(take_back=event["wish"])
            case "take_back":
                return self._after_move(overdue=False)._replace(take_back=None)
            case "orders":
                return self._replace(
                    host_hash=event["host_hash"],
                    paused=event["paused"],
                    ends_at=event["ends_at"],
                    time_up=event.get("time_up", False),
                )
            case "rematch":
                return self._replace(rematch=event["code"])
            case "hint" | "stop":
                return self
            case _:
                assert_never(event)

    def _after_move(self, overdue: bool) -> "TableMetadata":
        return self._replace(
            last_move=self.version, answered=frozenset(), holds={}, overdue=overdue
        )

    def with_seat(self, number: int, seat: Seat) -> "TableMetadata":
        return self._replace(
            seats=(*self.seats[:number], seat, *self.seats[number + 1 :]),
            stop_votes=self.stop_votes if seat.is_person else self.stop_votes - {number},
            take_back=None,
        )


def _with_note(notes: tuple[Note, ...], new: Note) -> tuple[Note, ...]:
    # A take-back shortens the log, so older notes move up to its new end.
    older = (
        Note(at=min(note["at"], new["at"]), seat=note["seat"], kind=note["kind"]) for note in notes
    )
    return (*older, new)
