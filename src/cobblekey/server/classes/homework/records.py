"""Homework's events, and its part of a class's state."""

from bisect import bisect_left, insort
from collections import defaultdict
from dataclasses import dataclass, field
from operator import attrgetter
from typing import TYPE_CHECKING, Literal

from typing_extensions import TypedDict

from cobblekey.learning.course.marks import STARS_TO_PASS
from cobblekey.server.classes.course.records import UnitBrought, UnitReached, finish_time
from cobblekey.server.classes.events import (
    ItemAnswered,
    PupilAdmitted,
    PupilEnrolled,
    PuzzlesSet,
    WritingSet,
)
from cobblekey.server.classes.parts import Part
from cobblekey.server.classes.set_work.check_up import CheckUpSet
from cobblekey.server.classes.set_work.registry import AnyWork

if TYPE_CHECKING:
    from cobblekey.server.classes.state import ClassState

LATE_SECONDS = 8 * 7 * 86400
"""How long after its deadline an assignment stays on pupils' pages."""

HomeworkKind = Literal["unit", "puzzles", "writing", "check-up"]
HomeworkContent = PuzzlesSet | WritingSet | CheckUpSet


class Terms(TypedDict):
    """``due`` is the teacher's day, and ``deadline`` the Unix time at which it ends for them.

    ``pupils`` is None for the whole class. For a group, it has those who were in it then.
    """

    due: str
    deadline: float
    group: int | None
    pupils: list[int] | None


class HomeworkSet(TypedDict):
    """``content`` is None for the unit itself."""

    type: Literal["homework"]
    id: str
    unit: str
    content: HomeworkContent | None
    terms: Terms


class HomeworkChanged(TypedDict):
    type: Literal["homework_changed"]
    id: str
    terms: Terms


class HomeworkWithdrawn(TypedDict):
    type: Literal["homework_withdrawn"]
    id: str


HomeworkEvent = HomeworkSet | HomeworkChanged | HomeworkWithdrawn
_Followed = HomeworkEvent | ItemAnswered | UnitReached | UnitBrought | PupilAdmitted | PupilEnrolled


@dataclass(eq=False)
class Assignment:
    id: str
    kind: HomeworkKind
    unit: str
    work: AnyWork | None
    terms: Terms
    pupils: set[int] = field(default_factory=set)
    """Those it is for. Some may have left the class."""
    started: set[int] = field(default_factory=set)
    done_at: dict[int, float] = field(default_factory=dict)
    done_at_home: set[int] = field(default_factory=set)

    @property
    def deadline(self) -> float:
        return self.terms["deadline"]


_DEADLINE = attrgetter("deadline")


class Homework(Part[_Followed]):
    def __init__(self) -> None:
        self.by_id: dict[str, Assignment] = {}
        self.by_task: dict[int, Assignment] = {}
        self.in_order: list[Assignment] = []
        """The earliest deadline first."""
        self._by_unit: dict[str, list[Assignment]] = defaultdict(list)
        """Those that are the unit itself."""

    def current(self, now: float) -> list[Assignment]:
        """Those on pupils' pages. It bisects, so earlier terms cost nothing."""
        return self.in_order[bisect_left(self.in_order, now - LATE_SECONDS, key=_DEADLINE) :]

    def is_set_for(self, task: int, pupil: int) -> bool:
        return task in self.by_task and pupil in self.by_task[task].pupils

    def apply(self, event: _Followed, at: float, state: "ClassState") -> None:
        match event["type"]:
            case "homework":
                self._add(event, state)
            case "homework_changed":
                changed = self.by_id[event["id"]]
                self.in_order.remove(changed)
                self._set_terms(changed, event["terms"], state)
            case "homework_withdrawn":
                self._withdraw(self.by_id.pop(event["id"]))
            case "answer":
                self._note_answer(event, at)
            case "unit_begun" | "unit_finished":
                self._note_unit(event, at)
            case "unit_brought":
                self._note_brought(event, at)
            case "admit" | "enrol":
                # A newcomer is not behind with what was due before they came.
                for one in self.current(at):
                    if one.terms["pupils"] is None and one.deadline > at:
                        one.pupils.add(event["pupil"])

    def _add(self, event: HomeworkSet, state: "ClassState") -> None:
        content, unit = event["content"], event["unit"]
        work = state.work.add(content, state) if content else None
        added = Assignment(
            event["id"], content["kind"] if content else "unit", unit, work, event["terms"]
        )
        self.by_id[added.id] = added
        self._set_terms(added, event["terms"], state)
        if work:
            self.by_task[work.number] = added
            return
        self._by_unit[unit].append(added)
        for pupil, course in state.course.pupils.items():
            if record := course.units.get(unit):
                if record.finished_at and (record.stars or 0) >= STARS_TO_PASS:
                    added.done_at[pupil] = record.finished_at
                    if record.at_home == "done":
                        added.done_at_home.add(pupil)
                elif record.under_way:
                    added.started.add(pupil)

    def _set_terms(self, assignment: Assignment, terms: Terms, state: "ClassState") -> None:
        assignment.terms = terms
        assignment.pupils = set(state.pupils if terms["pupils"] is None else terms["pupils"])
        insort(self.in_order, assignment, key=_DEADLINE)

    def _withdraw(self, assignment: Assignment) -> None:
        self.in_order.remove(assignment)
        if assignment.work:
            del self.by_task[assignment.work.number]
        else:
            self._by_unit[assignment.unit].remove(assignment)

    def _note_answer(self, event: ItemAnswered, at: float) -> None:
        assignment = self.by_task.get(event.get("task", 0))
        if assignment and assignment.work:
            assignment.started.add(event["pupil"])
            if assignment.work.is_finished(event["pupil"]):
                assignment.done_at.setdefault(event["pupil"], at)

    def _note_unit(self, event: UnitReached, at: float) -> None:
        for one in self._by_unit[event["unit"]]:
            one.started.add(event["pupil"])
            if event["type"] == "unit_finished":
                one.done_at.setdefault(event["pupil"], at)

    def _note_brought(self, event: UnitBrought, at: float) -> None:
        """Work is on time if it was done on time, though its file comes the next morning."""
        pupil = event["pupil"]
        for one in self._by_unit[event["unit"]]:
            one.started.add(pupil)
            if event["finished_ms"] is not None and pupil not in one.done_at:
                one.done_at[pupil] = finish_time(event["finished_ms"], at)
                one.done_at_home.add(pupil)
