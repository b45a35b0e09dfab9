"""All that is true of a class. Its stored events alone decide it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from cobblekey.server.storage.class_store import Event
from cobblekey.tables.tokens import Receipt, digest

LESSON_GAP = 6 * 3600
"""Work that starts this many seconds after the last belongs to a new lesson."""


@dataclass
class Pupil:
    name: str
    token_hash: str
    receipt: Receipt
    slip_hash: str | None = None
    claimable: bool = False
    """Whether the teacher has let whoever picks this name have it."""


class Try(NamedTuple):
    """A run that a pupil took to solve a card. With a hint, ``right`` is None.

    An ``occasion`` is one turn or one question. An ``aided`` try had lit places to go by.
    """

    lesson: int
    pupil: int
    card: str
    cards: list[str]
    right: bool | None
    source: str
    occasion: str
    aided: bool = False


@dataclass
class Round:
    """``left`` is the seconds to go while it is paused, and ``ends_at`` the end while it is not."""

    lesson: int
    order: dict[str, Any]
    tables: list[str] = field(default_factory=list)
    results: dict[str, list[dict[str, Any]]] = field(default_factory=dict)
    ends_at: float | None = None
    left: float | None = None
    paused: bool = False
    ended: bool = False

    @property
    def unfinished(self) -> list[str]:
        return [code for code in self.tables if code not in self.results]


@dataclass
class Task:
    """A quiz or a set of puzzles. ``answers`` says, by pupil and item, whether it was right."""

    number: int
    kind: str
    items: list[dict[str, Any]]
    answers: dict[int, dict[int, bool]] = field(default_factory=dict)


class ClassState:
    def __init__(self, setup: Mapping[str, Any]) -> None:
        self.name: str = setup["name"]
        self.key_hash: str = setup["key_hash"]
        self.receipt = Receipt(**setup["receipt"])
        self.events = 0
        self.locked = False
        self.pupils: dict[int, Pupil] = {}
        self.lessons: list[float] = []
        """When each began."""
        self.rounds: list[Round] = []
        self.task: Task | None = None
        self.cards: dict[str, dict[str, Any]] = {}
        self.tries: list[Try] = []
        self._last_work = 0.0

    @property
    def round(self) -> Round | None:
        return self.rounds[-1] if self.rounds else None

    def pupil_with(self, token: str) -> int | None:
        hashed = digest(token)
        return next((id for id, pupil in self.pupils.items() if pupil.token_hash == hashed), None)

    def apply(self, event: Event) -> None:
        self.events += 1
        if event.kind in ("round", "resume", "task", "try"):
            if event.made_at - self._last_work > LESSON_GAP:
                self.lessons.append(event.made_at)
            self._last_work = event.made_at
        getattr(self, f"_on_{event.kind}")(event.made_at, **event.data)

    def _on_key(self, at: float, key_hash: str) -> None:
        self.key_hash = key_hash

    def _on_lock(self, at: float, locked: bool) -> None:
        self.locked = locked
        for pupil in self.pupils.values() if locked else ():
            pupil.claimable = False

    def _on_admit(
        self, at: float, pupil: int, name: str, token_hash: str, receipt: list[str]
    ) -> None:
        slip_hash = self.pupils[pupil].slip_hash if pupil in self.pupils else None
        self.pupils[pupil] = Pupil(name, token_hash, Receipt(*receipt), slip_hash)

    def _on_readmit(self, at: float, pupils: list[int], claimable: bool) -> None:
        for pupil in pupils:
            self.pupils[pupil].claimable = claimable

    def _on_slip(self, at: float, pupil: int, slip_hash: str) -> None:
        self.pupils[pupil].slip_hash = slip_hash

    def _on_rename(self, at: float, pupil: int, name: str) -> None:
        self.pupils[pupil].name = name

    def _on_remove(self, at: float, pupil: int) -> None:
        del self.pupils[pupil]

    def _on_lesson(self, at: float) -> None:
        self.task, self._last_work = None, 0.0

    def _on_round(self, at: float, **order: Any) -> None:
        ends_at = order["minutes"] and at + 60 * order["minutes"]
        self.rounds.append(Round(len(self.lessons) - 1, order, ends_at=ends_at))
        self.task = None

    def _on_table(self, at: float, code: str) -> None:
        self.rounds[-1].tables.append(code)

    def _on_result(self, at: float, code: str, seats: list[dict[str, Any]]) -> None:
        self.rounds[-1].results[code] = seats

    def _on_pause(self, at: float) -> None:
        if (now := self.round) and not now.paused:
            left = None if now.ends_at is None else max(0.0, now.ends_at - at)
            now.paused, now.left, now.ends_at = True, left, None

    def _on_resume(self, at: float) -> None:
        self.task = None
        if (now := self.round) and now.paused:
            now.lesson = len(self.lessons) - 1 if now.unfinished else now.lesson
            now.paused, now.ends_at = False, None if now.left is None else at + now.left

    def _on_end(self, at: float) -> None:
        if self.round:
            self.round.ended = True

    def _on_task(self, at: float, kind: str, items: list[dict[str, Any]]) -> None:
        self._on_pause(at)
        self.task = Task(self.events, kind, items)

    def _on_task_over(self, at: float) -> None:
        self.task = None

    def _on_answer(self, at: float, pupil: int, item: int, right: bool) -> None:
        if self.task:
            self.task.answers.setdefault(pupil, {}).setdefault(item, right)

    def _on_card(self, at: float, key: str, card: dict[str, Any]) -> None:
        self.cards[key] = card

    def _on_try(self, at: float, **facts: Any) -> None:
        self.tries.append(Try(len(self.lessons) - 1, **facts))
