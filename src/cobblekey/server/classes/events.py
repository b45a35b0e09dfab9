"""What is stored for a class: its setup, and the events since.

These keys are in users' databases, so none may be renamed. An event's ``type`` is its row's
``kind``, and its other keys are the row's ``data``. A feature's events are beside its ``Part``.
"""

from collections.abc import Mapping
from typing import Literal, NotRequired

from typing_extensions import TypedDict

from cobblekey.cards.deck import ActionCardJson
from cobblekey.learning.lessons import QuizItemJson, ReportCardJson
from cobblekey.tables.events import HelpLevel
from cobblekey.tables.tokens import StoredReceipt

TaskKind = Literal["quiz", "puzzles", "check-up", "practice", "writing"]
TrySource = TaskKind | Literal["game", "course"]
Order = Literal["pause", "resume", "end", "task_over", "lesson", "end_lesson"]


class ClassSetup(TypedDict):
    name: str
    key_hash: str
    receipt: StoredReceipt


class SeatResult(TypedDict):
    pupil: int | None
    score: int
    won: bool
    starting_points: NotRequired[int]


class PuzzleItem(TypedDict):
    kind: str
    seed: int
    level: int
    topic: str | None


class KeyChanged(TypedDict):
    type: Literal["key"]
    key_hash: str


class LockChanged(TypedDict):
    type: Literal["lock"]
    locked: bool


class PupilEnrolled(TypedDict):
    """The teacher has added a pupil, who has no token until they are admitted."""

    type: Literal["enrol"]
    pupil: int
    name: str


class PupilSignedOut(TypedDict):
    type: Literal["sign_out"]
    pupil: int


class PupilAdmitted(TypedDict):
    type: Literal["admit"]
    pupil: int
    name: str
    token_hash: str
    receipt: list[str]


class PupilsReadmitted(TypedDict):
    type: Literal["readmit"]
    pupils: list[int]
    claimable: bool
    confirm: NotRequired[bool]


class SlipIssued(TypedDict):
    type: Literal["slip"]
    pupil: int
    slip_hash: str


class PupilRenamed(TypedDict):
    type: Literal["rename"]
    pupil: int
    name: str


class PupilRemoved(TypedDict):
    type: Literal["remove"]
    pupil: int


class RoundStarted(TypedDict):
    type: Literal["round"]
    game: str
    players: int
    options: Mapping[str, object]
    minutes: float | None
    help: HelpLevel
    hints: bool
    bot: str
    hint_steps: NotRequired[int]


class TableOpened(TypedDict):
    type: Literal["table"]
    code: str
    group: NotRequired[int]
    starters: NotRequired[list[int]]


class NewSeat(TypedDict):
    pupil: int
    code: str
    seat: int


class PupilsSwapped(TypedDict):
    type: Literal["swap"]
    seats: list[NewSeat]


class TableFinished(TypedDict):
    type: Literal["result"]
    code: str
    seats: list[SeatResult]


class OrderGiven(TypedDict):
    """The teacher paused, resumed or ended the round, ended the task, or ended the lesson.

    ``lesson`` leaves the games running, so their next play begins a new lesson. ``end_lesson``
    pauses them.
    """

    type: Order


class ClockTicked(TypedDict):
    """The round's clock is running. It gets back the seconds ``lost`` to a stopped server."""

    type: Literal["tick"]
    lost: float


class QuizSet(TypedDict):
    type: Literal["task"]
    kind: Literal["quiz"]
    items: list[QuizItemJson]


class PuzzlesSet(TypedDict):
    type: Literal["task"]
    kind: Literal["puzzles"]
    items: list[PuzzleItem]
    secret: NotRequired[str]
    """In hexadecimal. It is added to each item's seed."""
    cards: NotRequired[list[ActionCardJson]]
    """Those of a teacher's deck that the puzzles are on."""


class WritingSet(TypedDict):
    type: Literal["task"]
    kind: Literal["writing"]
    exercises: list[str]
    """Their names."""


class ItemAnswered(TypedDict):
    type: Literal["answer"]
    pupil: int
    item: int
    right: bool
    task: NotRequired[int]
    """Without it, the answer is to the live task."""
    goes_on: NotRequired[bool]
    """A first wrong try at a writing exercise, which the pupil has yet to solve or skip."""


class CardSeen(TypedDict):
    """A card's code is stored once, and attempts name it by ``key``."""

    type: Literal["card"]
    key: str
    card: ReportCardJson


class AttemptMade(TypedDict):
    type: Literal["try"]
    pupil: int
    card: str
    cards: list[str]
    right: bool | None
    source: TrySource
    occasion: str
    aided: NotRequired[bool]
    took: NotRequired[bool]
    """In a puzzle or check-up, whether the pupil took the run to solve the card, if they said."""
    homework: NotRequired[bool]
    """It counts with the latest lesson, and neither begins one nor keeps one going."""


class RunsJudged(TypedDict):
    """Evidence for naming a misreading: whether a pupil took each run to solve a card."""

    type: Literal["judged"]
    pupil: int
    card: str
    runs: list[list[str]]
    took: list[bool]
    chosen: bool


CoreEvent = (
    KeyChanged
    | LockChanged
    | PupilEnrolled
    | PupilSignedOut
    | PupilAdmitted
    | PupilsReadmitted
    | SlipIssued
    | PupilRenamed
    | PupilRemoved
    | RoundStarted
    | TableOpened
    | PupilsSwapped
    | TableFinished
    | OrderGiven
    | ClockTicked
    | QuizSet
    | PuzzlesSet
    | WritingSet
    | ItemAnswered
    | CardSeen
    | AttemptMade
    | RunsJudged
)
