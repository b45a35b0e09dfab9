"""What is stored for a table: its setup, and one event for each version since.

These keys are in users' databases, so none may be renamed. An event's ``type`` is its row's
``kind``, and its other keys are the row's ``data``.
"""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from cobblekey.core.json_types import OutcomeJson, StepJson
from cobblekey.tables.tokens import StoredReceipt

HelpLevel = Literal["guided", "read"]
SeatNoteKind = Literal["left", "removed", "stand_in", "back", "moved", "arrived", "swapped"]
NoteKind = (
    SeatNoteKind | Literal["late", "hint", "took_back", "declined", "too_late", "kept_playing"]
)


class StoredSeat(TypedDict):
    name: str | None
    bot: str | None
    token_hash: str | None
    receipt: list[str] | None
    shared: bool
    awaited: bool
    ticket_hash: str | None
    ticket_used: bool
    pupil: int | None
    help: NotRequired[HelpLevel]
    hint_steps: NotRequired[int]
    program: NotRequired[bool]


class TableSetup(TypedDict):
    seats: list[StoredSeat]
    host_hash: str
    receipt: StoredReceipt
    private: bool
    answer_seconds: float | None
    turn_seconds: float | None
    help: HelpLevel | None
    hints: bool
    classroom: str | None
    keys_face_down: NotRequired[bool]
    hint_steps: NotRequired[int]


class SentMove(TypedDict):
    """A move as a person sent it, kept so that a duplicate can be recognised."""

    seat: int
    version: int
    notation: str


class Note(TypedDict):
    """A line of the log that is no move. ``at`` is how many of the game's lines precede it."""

    at: int
    seat: int
    kind: NoteKind


class TakeBackRequest(TypedDict):
    """A request to go back to when ``keep`` moves had been made."""

    seat: int
    keep: int
    agreed: list[int]


class _Event(TypedDict, total=False):
    """What any event may carry."""

    note: Note
    sent: SentMove
    steps: list[StepJson]
    """The moves that it adds to the game's record."""
    outcome: OutcomeJson
    """On the event that ends the game."""


class Moved(_Event):
    type: Literal["move"]
    overdue: NotRequired[bool]
    """Whether the turn goes on after its time ran out."""


class Answered(_Event):
    """Some seats accepted a play, or one challenged it."""

    type: Literal["answer"]
    seats: list[int]


class SeatChanged(_Event):
    type: Literal["seat"]
    seat: int
    now: StoredSeat


class StopVoted(_Event):
    type: Literal["stop_vote"]
    seat: int
    agree: bool


class StopDeclined(_Event):
    """A person said no to stopping, which ends every vote for it."""

    type: Literal["stop_declined"]


class TimerHeld(_Event):
    type: Literal["hold"]
    seat: int
    hold: bool


class TakeBackVoted(_Event):
    type: Literal["take_back_vote"]
    wish: TakeBackRequest | None
    """The request as it now stands, or None once it is dropped."""


class TakenBack(_Event):
    type: Literal["take_back"]
    keep: int


class HintTaken(_Event):
    type: Literal["hint"]


class Stopped(_Event):
    """The teacher ended the game."""

    type: Literal["stop"]


class ClassSynced(_Event):
    """The table took over its class's key, pause and time limit."""

    type: Literal["orders"]
    host_hash: str
    paused: bool
    ends_at: float | None
    time_up: NotRequired[bool]


class RematchOffered(_Event):
    type: Literal["rematch"]
    code: str


TableEvent = (
    Moved
    | Answered
    | SeatChanged
    | StopVoted
    | StopDeclined
    | TimerHeld
    | TakeBackVoted
    | TakenBack
    | HintTaken
    | Stopped
    | ClassSynced
    | RematchOffered
)
