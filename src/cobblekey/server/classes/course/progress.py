"""A pupil's place in the course, for their own pages and for the teacher's."""

from typing_extensions import TypedDict

from cobblekey.learning import exercises
from cobblekey.learning.course.marks import STARS_TO_PASS
from cobblekey.learning.course.puzzle_advice import first_unit
from cobblekey.learning.course.units import units
from cobblekey.server.classes.course.records import AtHome, UnitRecord
from cobblekey.server.classes.misreadings.records import LATER_SECONDS, Progress, Stage
from cobblekey.server.classes.report import pupils_by_name
from cobblekey.server.classes.state import ClassState


class UnitProgress(TypedDict):
    """``stars`` is None before a first result. ``written`` has the kinds of exercise solved."""

    unit: str
    opened: bool
    stars: int | None
    passed: bool
    written: list[str]
    at_home: AtHome | None
    """How far it had got in the files that the pupil has brought."""


class MapMisreading(TypedDict):
    """``at`` is when it was practised, in milliseconds, and 0 in any other state."""

    state: Stage
    unit: str
    at: float


class OwnCourse(TypedDict):
    """What the browser of a child alone keeps of the course."""

    stars: dict[str, int]
    missed: list[str]
    solved: list[str]
    current: str | None
    misreadings: dict[str, MapMisreading]


class PupilUnits(TypedDict):
    pupil: int
    name: str
    units: list[UnitProgress]
    same_file: dict[str, list[str]]
    """By unit, the classmates who have brought the same go from home."""


class CourseReport(TypedDict):
    pupils: list[PupilUnits]


def unit_progress(state: ClassState, pupil: int) -> list[UnitProgress]:
    """Every unit, in the order of the course."""
    opened = state.course.pupils[pupil].units
    found: list[UnitProgress] = []
    for unit in units():
        record = opened.get(unit) or UnitRecord()
        found.append(
            {
                "unit": unit,
                "opened": unit in opened,
                "stars": record.stars,
                "passed": (record.stars or 0) >= STARS_TO_PASS,
                "written": [kind for kind in exercises.KINDS if kind in record.written],
                "at_home": record.at_home,
            }
        )
    return found


def own_course(state: ClassState, pupil: int) -> OwnCourse:
    course, listed = state.course.pupils[pupil], unit_progress(state, pupil)
    return {
        "stars": {one["unit"]: one["stars"] for one in listed if one["stars"] is not None},
        "missed": course.missed,
        "solved": sorted(course.solved),
        "current": course.current,
        "misreadings": {
            name: _on_map(name, progress)
            for name, progress in state.misreadings.pupils[pupil].progress.items()
        },
    }


def course_report(state: ClassState) -> CourseReport:
    return {
        "pupils": [
            {
                "pupil": pupil,
                "name": name,
                "units": unit_progress(state, pupil),
                "same_file": {
                    unit: same_file(state, pupil, unit)
                    for unit, record in state.course.pupils[pupil].units.items()
                    if record.same_file
                },
            }
            for pupil, name in pupils_by_name(state)
        ]
    }


def same_file(state: ClassState, pupil: int, unit: str) -> list[str]:
    """The names of the classmates who have brought a go at the unit that the pupil has too."""
    record = state.course.pupils[pupil].units.get(unit)
    return sorted(state.pupils[other].name for other in record.same_file) if record else []


def _on_map(misreading: str, progress: Progress) -> MapMisreading:
    at = max(progress.due_at - LATER_SECONDS, 0) if progress.stage == "practised" else 0
    return {"state": progress.stage, "unit": first_unit(misreading), "at": 1000 * at}
