"""Homework as the teacher sees it, and as a pupil does."""

import math
import time
from typing import Literal

from typing_extensions import TypedDict

from cobblekey.server.classes.assignments import PupilTask, task_for
from cobblekey.server.classes.course.progress import same_file
from cobblekey.server.classes.homework.records import Assignment, HomeworkKind
from cobblekey.server.classes.report import pupils_by_name
from cobblekey.server.classes.state import ClassState

PAGE_SIZE = 20
DONE_SHOWN = 3

HomeworkStatus = Literal["done", "started", "not_started"]


class HomeworkProgress(TypedDict):
    """``late`` is for work that was done after its deadline, or is still not done.

    ``right`` is given for finished puzzles, writing and check-ups, and ``stars`` for a unit.
    """

    status: HomeworkStatus
    late: bool
    answered: int
    right: int | None
    stars: int | None
    at_home: bool
    """Whether it is done because the pupil brought a progress file."""


class PupilHomework(HomeworkProgress):
    pupil: int
    same_file: list[str]
    """The classmates who have brought the same go from home."""


class SetHomework(TypedDict):
    id: str
    kind: HomeworkKind
    unit: str
    count: int | None
    due: str
    overdue: bool
    whole_class: bool
    group: int | None
    pupils: list[PupilHomework]


class HomeworkPupil(TypedDict):
    pupil: int
    name: str
    group: int | None


class ClassHomework(TypedDict):
    """``assignments`` is one page, with the latest due first."""

    assignments: list[SetHomework]
    pages: int
    unit: str | None
    """The one that the class is on, which new homework starts with."""
    pupils: list[HomeworkPupil]


class OwnHomework(HomeworkProgress):
    """It does not say who else has it, since pupils are not told of groups."""

    id: str
    kind: HomeworkKind
    unit: str
    due: str
    task: PupilTask | None


def class_homework(state: ClassState, page: int) -> ClassHomework:
    now, everything, named = time.time(), state.homework.in_order, pupils_by_name(state)
    end = max(len(everything) - page * PAGE_SIZE, 0)
    return {
        "assignments": [
            {
                "id": one.id,
                "kind": one.kind,
                "unit": one.unit,
                "count": one.work.count if one.work else None,
                "due": one.terms["due"],
                "overdue": now >= one.deadline,
                "whole_class": one.terms["pupils"] is None,
                "group": one.terms["group"],
                "pupils": [
                    _pupil_homework(state, one, pupil, now)
                    for pupil, _ in named
                    if pupil in one.pupils
                ],
            }
            for one in reversed(everything[max(end - PAGE_SIZE, 0) : end])
        ],
        "unit": next(iter(state.plans.choices.get("unit", ())), None),
        "pages": math.ceil(len(everything) / PAGE_SIZE),
        "pupils": [
            {"pupil": pupil, "name": name, "group": state.groups.group_of.get(pupil)}
            for pupil, name in named
        ],
    }


def own_homework(state: ClassState, pupil: int) -> list[OwnHomework]:
    """What is still to do, with the soonest first, and then the few most lately done."""
    now = time.time()
    own = [one for one in state.homework.current(now) if pupil in one.pupils]
    done = sorted((one for one in own if pupil in one.done_at), key=lambda one: -one.done_at[pupil])
    return [
        {
            "id": one.id,
            "kind": one.kind,
            "unit": one.unit,
            "due": one.terms["due"],
            "task": task_for(one.work, pupil),
            **_progress(state, one, pupil, now),
        }
        for one in [*(one for one in own if pupil not in one.done_at), *done[:DONE_SHOWN]]
    ]


def _pupil_homework(state: ClassState, one: Assignment, pupil: int, now: float) -> PupilHomework:
    others = same_file(state, pupil, one.unit) if pupil in one.done_at_home else []
    return {"pupil": pupil, "same_file": others, **_progress(state, one, pupil, now)}


def _progress(state: ClassState, one: Assignment, pupil: int, now: float) -> HomeworkProgress:
    is_done, work = pupil in one.done_at, one.work
    unit = None if work else state.course.pupils[pupil].units.get(one.unit)
    return {
        "status": "done" if is_done else "started" if pupil in one.started else "not_started",
        "late": one.done_at.get(pupil, now) >= one.deadline,
        "answered": work.done(pupil) if work else 0,
        "right": work.right(pupil) if work and is_done else None,
        "stars": unit.stars if unit else None,
        "at_home": pupil in one.done_at_home,
    }
