"""What goes on each pupil's printed page. The pupil may read it, so it names no group."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import date, datetime, timedelta

from typing_extensions import TypedDict

from cobblekey.server.classes.classroom import Classroom
from cobblekey.server.classes.course.progress import UnitProgress, unit_progress
from cobblekey.server.classes.handed_cards import CardText
from cobblekey.server.classes.misreadings.report import (
    PupilMisreadings,
    ReportedCheckUp,
    misreading_report,
    pupil_misreadings,
    reported_check_up,
)
from cobblekey.server.classes.next_step import NextStep, next_step
from cobblekey.server.classes.pacing import paced
from cobblekey.server.classes.report import Totals, needs_help, recent_totals, totals_of
from cobblekey.server.classes.set_work.base import Workers
from cobblekey.server.classes.state import ClassState
from cobblekey.server.classes.tallies import Tally
from cobblekey.tables.errors import NotFound

WEEKS_SHOWN = 8


class Score(TypedDict):
    first_tries: int
    right_first: int
    needs_help: bool


class ConceptWeeks(TypedDict):
    concept: str
    weeks: list[Score | None]
    """One for each of the class's ``weeks``."""
    total: Score
    """Of every lesson, earlier weeks included."""


class PupilPage(TypedDict):
    pupil: int
    name: str
    concepts: list[ConceptWeeks]
    """In the order that the pupil met them."""
    first_check_up: ReportedCheckUp | None
    latest_check_up: ReportedCheckUp | None
    """None until there has been a second."""
    cleared: list[str]
    to_clear: list[str]
    course: list[UnitProgress]
    card: CardText | None
    next_step: NextStep


class PupilPages(TypedDict):
    name: str
    weeks: list[str]
    """The Mondays of the latest weeks with evidence, as ISO dates."""
    pupils: list[PupilPage]


async def pupil_pages(workers: Workers, room: Classroom, pupil: int | None) -> PupilPages:
    """One pupil's page, or with None everyone's."""
    state = room.state
    if pupil is None:
        readings = (await misreading_report(workers, room))["pupils"]
    elif pupil in state.pupils:
        readings = [await pupil_misreadings(workers, room, pupil, state.pupils[pupil].name)]
    else:
        raise NotFound("no_such_pupil")
    weeks = dict(list(lessons_by_week(state).items())[-WEEKS_SHOWN:])
    weekly = [await totals_of(state, lessons) for lessons in weeks.values()]
    overall = await totals_of(state, range(len(state.lessons)))
    recent = await recent_totals(state)
    return {
        "name": state.name,
        "weeks": [monday.isoformat() for monday in weeks],
        "pupils": [_page(state, one, weekly, overall, recent) async for one in paced(readings)],
    }


def lessons_by_week(state: ClassState) -> Mapping[date, Sequence[int]]:
    """Those with evidence, by the Monday of their week on the server's calendar."""
    weeks: dict[date, list[int]] = defaultdict(list)
    for lesson in state.tallies.lessons:
        day = datetime.fromtimestamp(state.lessons[lesson]).astimezone().date()
        weeks[day - timedelta(days=day.weekday())].append(lesson)
    return weeks


def _page(
    state: ClassState,
    reading: PupilMisreadings,
    weekly: Sequence[Totals],
    overall: Totals,
    recent: Totals,
) -> PupilPage:
    pupil, findings = reading["pupil"], reading["findings"]
    record = state.misreadings.pupils.get(pupil)
    check_ups = record.check_ups if record else []
    course = unit_progress(state, pupil)
    passed = {unit["unit"] for unit in course if unit["passed"]}
    # Only what the teacher has read and approved goes home.
    approved = [card for card in state.handed.of(pupil) if card.status == "approved"]
    return {
        "pupil": pupil,
        "name": reading["name"],
        "concepts": [
            {
                "concept": concept,
                "weeks": [_score_if_any(week.by_pupil[pupil].get(concept)) for week in weekly],
                "total": _score(tally),
            }
            for concept, tally in overall.by_pupil[pupil].items()
        ],
        "first_check_up": reported_check_up(check_ups[0]) if check_ups else None,
        "latest_check_up": reported_check_up(check_ups[-1]) if len(check_ups) > 1 else None,
        "cleared": [one["misreading"] for one in findings if one["stage"] == "cleared"],
        "to_clear": [one["misreading"] for one in findings if one["stage"] != "cleared"],
        "course": course,
        "card": approved[-1].text if approved else None,
        "next_step": next_step(reading, recent.by_pupil[pupil], overall.by_pupil[pupil], passed),
    }


def _score(tally: Tally) -> Score:
    return {
        "first_tries": tally.first_tries,
        "right_first": tally.right_first,
        "needs_help": needs_help(tally),
    }


def _score_if_any(tally: Tally | None) -> Score | None:
    return _score(tally) if tally else None
