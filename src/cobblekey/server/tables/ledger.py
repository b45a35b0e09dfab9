"""All that is true of a table apart from its game. The stored changes alone decide it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

from cobblekey.server.storage.store import Change
from cobblekey.server.tables.tokens import Receipt

FIRST_VERSION = 1


class Seat(NamedTuple):
    name: str | None = None
    bot: str | None = None
    token_hash: str | None = None
    receipt: Receipt | None = None
    """Of the request that joined the seat."""

    @property
    def is_open(self) -> bool:
        return self.bot is None and self.token_hash is None


class Sent(NamedTuple):
    """A move as a person sent it, kept so that a second copy is known for one."""

    seat: int
    version: int
    notation: str


@dataclass(frozen=True, slots=True)
class Ledger:
    seats: tuple[Seat, ...]
    host_hash: str
    receipt: Receipt
    private: bool
    answer_seconds: float | None
    version: int = FIRST_VERSION
    last_move: int = 0
    """The version made by the last move that was no answer: where a challenge window opens."""
    answered: frozenset[int] = frozenset()
    stop_votes: frozenset[int] = frozenset()
    sent: tuple[Sent, ...] = ()

    @classmethod
    def from_setup(cls, setup: Mapping[str, Any]) -> Self:
        return cls(
            seats=tuple(Seat(**seat) for seat in setup["seats"]),
            host_hash=setup["host_hash"],
            receipt=Receipt(**setup["receipt"]),
            private=setup["private"],
            answer_seconds=setup["answer_seconds"],
        )

    @property
    def people(self) -> frozenset[int]:
        return frozenset(number for number, seat in enumerate(self.seats) if seat.token_hash)

    def after(self, change: Change) -> Self:
        if change.version != self.version + 1:
            raise ValueError("a change is missing")
        data = change.data
        sent = (*self.sent, Sent(**data["sent"])) if data.get("sent") else self.sent
        ledger = replace(self, version=change.version, sent=sent)
        match change.kind:
            case "join":
                seats = list(self.seats)
                receipt = Receipt(**data["receipt"])
                seats[data["seat"]] = Seat(data["name"], None, data["token_hash"], receipt)
                return replace(ledger, seats=tuple(seats))
            case "move":
                return replace(ledger, last_move=change.version, answered=frozenset())
            case "answer":
                return replace(ledger, answered=self.answered.union(data["seats"]))
            case "stop_vote":
                others = self.stop_votes - {data["seat"]}
                votes = others | {data["seat"]} if data["agree"] else others
                return replace(ledger, stop_votes=votes)
        raise ValueError("an unknown kind of change")
