"""All that is true of a class, as a fold over its stored events."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any, Self, TypeVar

from cobblekey.learning.concepts import concept_key, named_concept
from cobblekey.learning.lessons import ReportCardJson
from cobblekey.server.classes.course.records import CourseEvent, CourseWork
from cobblekey.server.classes.events import (
    ClassSetup,
    CoreEvent,
    PupilAdmitted,
    RoundStarted,
    SeatResult,
)
from cobblekey.server.classes.grouping.records import Grouping, GroupingEvent
from cobblekey.server.classes.groups import Groups, PupilsGrouped
from cobblekey.server.classes.handed_cards import HandedCards, HandInEvent
from cobblekey.server.classes.homework.records import Homework, HomeworkEvent
from cobblekey.server.classes.misreadings.events import MisreadingEvent
from cobblekey.server.classes.misreadings.records import Misreadings
from cobblekey.server.classes.parts import Part
from cobblekey.server.classes.plans.records import PlanEvent, Plans
from cobblekey.server.classes.recent_games import RecentGames
from cobblekey.server.classes.seasons import ClubEvent, Seasons
from cobblekey.server.classes.set_work.check_up import RunsAnswered
from cobblekey.server.classes.set_work.registry import AnyWork, WorkRegistry, WorkSet
from cobblekey.server.classes.site_address import SiteAddress, SiteGiven
from cobblekey.server.classes.starters import Starters
from cobblekey.server.classes.tallies import Tallies
from cobblekey.tables.tokens import Receipt, digest

ClassEvent = (
    CoreEvent
    | ClubEvent
    | WorkSet
    | RunsAnswered
    | MisreadingEvent
    | HandInEvent
    | PlanEvent
    | PupilsGrouped
    | GroupingEvent
    | CourseEvent
    | HomeworkEvent
    | SiteGiven
)
SomePart = TypeVar("SomePart", bound=Part[Any])

LESSON_GAP = 6 * 3600
"""A lesson ends by itself after this many seconds with no work."""
NO_TOKEN = "none"
"""In place of a hash, for a pupil who is on no device. None would mark their seat as open."""
_WORK_EVENTS = ("round", "resume", "task", "try", "plan_step")


@dataclass
class Pupil:
    name: str
    token_hash: str = NO_TOKEN
    receipt: Receipt | None = None
    slip_hash: str | None = None
    claimable: bool = False
    """Whether the teacher has let whoever picks this name have it."""
    needs_confirming: bool = False
    """Whether the teacher must then accept the device."""


@dataclass
class Round:
    """One game at every table."""

    lesson: int
    plan: RoundStarted
    tables: list[str] = field(default_factory=list)
    groups: dict[str, int] = field(default_factory=dict)
    """The group of each table that was seated for one."""
    swapped: dict[tuple[str, int], int] = field(default_factory=dict)
    """By table and seat, the pupils whom the teacher has moved."""
    results: dict[str, list[SeatResult]] = field(default_factory=dict)
    ends_at: float | None = None
    """The time limit, while it is not paused."""
    ticked_at: float = 0
    """When the clock was last recorded as running."""
    paused_seconds_left: float | None = None
    paused: bool = False
    ended: bool = False

    @property
    def unfinished(self) -> list[str]:
        return [code for code in self.tables if code not in self.results]

    @property
    def time_up(self) -> bool:
        return self.ends_at is not None and self.ticked_at >= self.ends_at

    def seconds_left(self, now: float) -> float | None:
        if self.paused:
            return self.paused_seconds_left
        return None if self.ends_at is None else max(0.0, self.ends_at - now)


class ClassState:
    def __init__(self, setup: ClassSetup) -> None:
        self.name = setup["name"]
        self.key_hash = setup["key_hash"]
        self.receipt = Receipt.from_json(setup["receipt"])
        self.event_count = 0
        self.locked = False
        self.pupils: dict[int, Pupil] = {}
        self.lessons: list[float] = []
        """When each began."""
        self.rounds: list[Round] = []
        self.task: AnyWork | None = None
        """The work that the class is to do now."""
        self.cards: dict[str, ReportCardJson] = {}
        self._concept_spellings: dict[str, str] = {}
        self.changed_at = 0.0
        """When the newest event was made."""
        self._last_work = 0.0
        """0 between lessons."""
        self._awaits_teacher = False
        self._followers: dict[str, list[Part[Any]]] = defaultdict(list)
        self.tallies = self._add(Tallies())
        self.handed = self._add(HandedCards())
        self.misreadings = self._add(Misreadings())
        self.plans = self._add(Plans())
        self.seasons = self._add(Seasons())
        self.work = self._add(WorkRegistry())
        self.groups = self._add(Groups())
        self.grouping = self._add(Grouping())
        self.games = self._add(RecentGames())
        self.starters = self._add(Starters())
        self.site = self._add(SiteAddress())
        self.course = self._add(CourseWork())
        # It reads the work's marks, so it must have each answer after the work does.
        self.homework = self._add(Homework())

    @classmethod
    def replay(cls, setup: ClassSetup, events: Iterable[tuple[ClassEvent, float]]) -> Self:
        state = cls(setup)
        for event, made_at in events:
            state.apply(event, made_at)
        return state

    @property
    def round(self) -> Round | None:
        return self.rounds[-1] if self.rounds else None

    @property
    def lesson(self) -> int:
        """The newest lesson's number."""
        return len(self.lessons) - 1

    @property
    def lesson_is_on(self) -> bool:
        return self._last_work > 0

    def lesson_has_lapsed(self, now: float) -> bool:
        return self.lesson_is_on and now - self._last_work > LESSON_GAP

    def rounds_of(self, lesson: int) -> list[Round]:
        """It looks from the newest, so the latest lesson costs the same all year."""
        recent = takewhile(lambda played: played.lesson >= lesson, reversed(self.rounds))
        return [played for played in recent if played.lesson == lesson][::-1]

    def pupil_with(self, token: str) -> int | None:
        hashed = digest(token)
        return next((n for n, pupil in self.pupils.items() if pupil.token_hash == hashed), None)

    def apply(self, event: ClassEvent, at: float) -> None:
        self.event_count += 1
        self.changed_at = at
        if event["type"] in _WORK_EVENTS:
            self._note_work(event, at)
        self._apply_core(event, at)
        for part in self._followers[event["type"]]:
            part.apply(event, at, self)

    def _add(self, part: SomePart) -> SomePart:
        for name in part.follows:
            self._followers[name].append(part)
        return part

    def _note_work(self, event: ClassEvent, at: float) -> None:
        # Once a lesson has been ended, a play that was on its way does not begin another.
        if event["type"] == "try" and (self._awaits_teacher or event.get("homework")):
            if not self.lessons:
                self.lessons.append(at)
            return
        if at - self._last_work > LESSON_GAP:
            self.lessons.append(at)
        self._last_work = at
        self._awaits_teacher = False

    def _apply_core(self, event: ClassEvent, at: float) -> None:
        match event["type"]:
            case "key":
                self.key_hash = event["key_hash"]
            case "lock":
                self._set_locked(event["locked"])
            case "enrol":
                self.pupils[event["pupil"]] = Pupil(event["name"])
            case "sign_out":
                left = self.pupils[event["pupil"]]
                left.token_hash, left.receipt = NO_TOKEN, None
            case "admit":
                self._admit(event)
            case "readmit":
                for pupil in event["pupils"]:
                    self.pupils[pupil].claimable = event["claimable"]
                    self.pupils[pupil].needs_confirming = event.get("confirm", False)
            case "slip":
                self.pupils[event["pupil"]].slip_hash = event["slip_hash"]
            case "rename":
                self.pupils[event["pupil"]].name = event["name"]
            case "remove":
                del self.pupils[event["pupil"]]
            case "lesson":
                self.task = None
                self._last_work = 0.0
            case "end_lesson":
                self._end_lesson(at)
            case "tick":
                self._tick(event["lost"], at)
            case "round":
                self._start_round(event, at)
            case "table":
                self.rounds[-1].tables.append(event["code"])
                if "group" in event:
                    self.rounds[-1].groups[event["code"]] = event["group"]
            case "swap":
                for moved in event["seats"]:
                    self.rounds[-1].swapped[moved["code"], moved["seat"]] = moved["pupil"]
            case "result":
                self.rounds[-1].results[event["code"]] = event["seats"]
            case "pause":
                self._pause(at)
            case "resume":
                self._resume(at)
            case "end":
                if self.round:
                    self.round.ended = True
            case "task":
                self._pause(at)
            case "task_over":
                self.task = None
            case "card":
                self._add_card(event["key"], event["card"])

    def _add_card(self, key: str, card: ReportCardJson) -> None:
        concept = named_concept(card["concept"])
        concept = self._concept_spellings.setdefault(concept_key(concept), concept)
        self.cards[key] = {**card, "concept": concept}

    def _set_locked(self, locked: bool) -> None:
        self.locked = locked
        if locked:
            self._end_readmission()

    def _end_readmission(self) -> None:
        for pupil in self.pupils.values():
            pupil.claimable = False

    def _admit(self, event: PupilAdmitted) -> None:
        """A pupil who comes back on a new device keeps their slip."""
        known = self.pupils.get(event["pupil"])
        self.pupils[event["pupil"]] = Pupil(
            event["name"],
            event["token_hash"],
            Receipt(*event["receipt"]),
            slip_hash=known.slip_hash if known else None,
        )

    def _start_round(self, plan: RoundStarted, at: float) -> None:
        ends_at = None if plan["minutes"] is None else at + 60 * plan["minutes"]
        if self.round:
            # The release stored a whole deck in its options.
            self.round.plan = {**self.round.plan, "options": {}}
        self.rounds.append(Round(self.lesson, plan, ends_at=ends_at, ticked_at=at))
        self.task = None

    def _end_lesson(self, at: float) -> None:
        self._pause(at)
        self.task = None
        self._last_work = 0.0
        self._awaits_teacher = True
        self._end_readmission()

    def _tick(self, lost: float, at: float) -> None:
        current = self.round
        if current and current.ends_at is not None:
            current.ends_at += lost
            current.ticked_at = at

    def _pause(self, at: float) -> None:
        current = self.round
        if current and not current.paused:
            current.paused_seconds_left = current.seconds_left(at)
            current.paused = True
            current.ends_at = None

    def _resume(self, at: float) -> None:
        self.task = None
        current = self.round
        if current and current.paused:
            if current.unfinished:
                current.lesson = self.lesson
            left = current.paused_seconds_left
            current.ends_at = None if left is None else at + left
            current.ticked_at = at
            current.paused = False
