"""Pupils' course work: its events, and its part of a class's state.

Their misreadings are not here, since the class has one record of those from every source.
"""

from collections import defaultdict, deque
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Literal

from typing_extensions import TypedDict

from cobblekey.server.classes.events import PupilRemoved
from cobblekey.server.classes.parts import Part

if TYPE_CHECKING:
    from cobblekey.server.classes.state import ClassState

MAX_STEPS_A_DAY = 200
"""Beyond this, a pupil's tries are not stored. The whole course takes about half as many."""


class UnitReached(TypedDict):
    """A go at a unit has begun, or has got to the end of its check-up."""

    type: Literal["unit_begun", "unit_finished"]
    pupil: int
    unit: str
    seed: int


class UnitMarked(TypedDict):
    """The questions and the match of a go are over. The lists hold cards' ids."""

    type: Literal["unit_marked"]
    pupil: int
    unit: str
    seed: int
    stars: int
    missed: list[str]
    cleared: list[str]
    solved: list[str]


class ExerciseTried(TypedDict):
    """A first try at one of a unit's writing exercises, or the one that solved it."""

    type: Literal["unit_writing"]
    pupil: int
    unit: str
    seed: int
    kind: str
    right: bool


class UnitBrought(TypedDict):
    """A unit in a progress file from home. The lists hold the ids of cards of that unit.

    ``finished_ms`` is when a go last got to its end, by the clock at home. It also tells one go
    from another, so that a go counts once however many files hold it.
    """

    type: Literal["unit_brought"]
    pupil: int
    unit: str
    stars: int
    finished_ms: int | None
    missed: list[str]
    solved: list[str]


CourseEvent = UnitReached | UnitMarked | ExerciseTried | UnitBrought
AtHome = Literal["started", "done"]


def finish_time(finished_ms: int, brought_at: float) -> float:
    """A clock at home may be ahead, but the work was done before it was brought."""
    return min(finished_ms / 1000, brought_at)


@dataclass
class UnitRecord:
    stars: int | None = None
    """The best so far."""
    written: set[str] = field(default_factory=set)
    """The kinds of exercise that have been solved."""
    worked_at: float = 0.0
    finished_at: float | None = None
    """When a go last got to the end."""
    under_way: bool = False
    at_home: AtHome | None = None
    home_finishes: set[int] = field(default_factory=set)
    """The ``finished_ms`` of each go that was brought."""
    same_file: set[int] = field(default_factory=set)
    """The classmates who have brought one of those goes too."""


@dataclass
class PupilCourse:
    units: dict[str, UnitRecord] = field(default_factory=dict)
    """By id. Only those that have been opened."""
    missed: list[str] = field(default_factory=list)
    solved: set[str] = field(default_factory=set)
    current: str | None = None
    _steps: deque[tuple[str, float]] = field(default_factory=partial(deque, maxlen=MAX_STEPS_A_DAY))
    """The latest events' keys and times."""

    def has(self, event: CourseEvent) -> bool:
        """A page sends its work again whenever it is loaded, and a file holds old work too."""
        if event["type"] == "unit_brought":
            best = self.units.get(event["unit"], UnitRecord()).stars
            return best is not None and best >= event["stars"] and not self.is_new_finish(event)
        wanted = _key(event)
        return any(key == wanted for key, _ in self._steps)

    def is_new_finish(self, event: UnitBrought) -> bool:
        known = self.units.get(event["unit"], UnitRecord()).home_finishes
        return event["finished_ms"] is not None and event["finished_ms"] not in known

    def is_over_limit(self, now: float) -> bool:
        return len(self._steps) == MAX_STEPS_A_DAY and now - self._steps[0][1] < 86400

    def apply(self, event: CourseEvent, at: float) -> None:
        self._steps.append((_key(event), at))
        unit = self.units.setdefault(event["unit"], UnitRecord())
        match event["type"]:
            case "unit_writing":
                if event["right"]:
                    unit.written.add(event["kind"])
                return
            case "unit_brought":
                self._add_from_home(unit, event, at)
            case "unit_begun":
                unit.under_way = True
            case "unit_marked":
                unit.stars = max(unit.stars or 0, event["stars"])
                waiting = [card for card in self.missed if card not in event["cleared"]]
                self.missed = list(dict.fromkeys([*waiting, *event["missed"]]))
                self.solved.update(event["solved"])
            case "unit_finished":
                unit.finished_at, unit.under_way = at, False
        unit.worked_at, self.current = at, event["unit"]

    def _add_from_home(self, unit: UnitRecord, event: UnitBrought, at: float) -> None:
        unit.stars = max(unit.stars or 0, event["stars"])
        self.missed = list(dict.fromkeys([*self.missed, *event["missed"]]))
        self.solved.update(event["solved"])
        if event["finished_ms"] is None:
            unit.at_home, unit.under_way = unit.at_home or "started", True
        else:
            unit.home_finishes.add(event["finished_ms"])
            unit.at_home, unit.finished_at = "done", finish_time(event["finished_ms"], at)


def _key(event: CourseEvent) -> str:
    if event["type"] == "unit_brought":
        return event["type"]
    key = f"{event['type']}/{event['unit']}/{event['seed']}"
    return f"{key}/{event['kind']}/{event['right']}" if event["type"] == "unit_writing" else key


class CourseWork(Part[CourseEvent | PupilRemoved]):
    def __init__(self) -> None:
        self.pupils: dict[int, PupilCourse] = defaultdict(PupilCourse)

    def apply(self, event: CourseEvent | PupilRemoved, at: float, state: "ClassState") -> None:
        if event["type"] == "remove":
            self.pupils.pop(event["pupil"], None)
            for course in self.pupils.values():
                for record in course.units.values():
                    record.same_file.discard(event["pupil"])
            return
        self.pupils[event["pupil"]].apply(event, at)
        if event["type"] == "unit_brought":
            self._note_same_file(event)

    def _note_same_file(self, event: UnitBrought) -> None:
        """Nothing says whose go it was, so both keep it and the teacher is told."""
        pupil, unit = event["pupil"], event["unit"]
        for other, course in self.pupils.items():
            record = course.units.get(unit)
            if other != pupil and record and event["finished_ms"] in record.home_finishes:
                record.same_file.add(pupil)
                self.pupils[pupil].units[unit].same_file.add(other)
