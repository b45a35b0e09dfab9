"""A class's report as rows for a spreadsheet. Every pupil has at least one."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Final

from cobblekey.cards.translation import translated_title
from cobblekey.core.messages import catalogue, say
from cobblekey.learning.exercises import exercise_title
from cobblekey.server.classes.classroom import Classroom
from cobblekey.server.classes.course.progress import unit_progress
from cobblekey.server.classes.grouping.records import letter
from cobblekey.server.classes.misreadings.records import CheckUpResult
from cobblekey.server.classes.misreadings.report import misreading_report
from cobblekey.server.classes.pacing import paced
from cobblekey.server.classes.report import Totals, chosen_lessons, pupils_by_name, totals_of
from cobblekey.server.classes.set_work.base import Workers
from cobblekey.server.classes.state import ClassState

Row = list[str | int]

_COUNTS: Final = ("tries", "first_tries", "right_first", "hints", "quiz_asked", "quiz_right")
_COLUMNS = ("lesson", "date", "pupil", "concept", *_COUNTS, "needs_help", "thin", "misread")
_PUPIL_COUNTS: Final = ("tries", "first_tries", "right_first", "hints")
_PUPIL_COLUMNS = (
    *("group", "needs_help", "first_right", "first_runs", "latest_right", "latest_runs"),
    *("to_clear", "cleared", "units_passed", "units_at_home"),
)


async def concept_rows(state: ClassState, lesson: int | None, language: str) -> list[Row]:
    """A header, and then a row for each lesson, pupil and concept."""
    table: list[Row] = [[say(f"classes.column.{name}", {}, language) for name in _COLUMNS]]
    words = {True: say("classes.yes", {}, language), False: say("classes.no", {}, language)}
    pupils = pupils_by_name(state)
    without_evidence = dict(pupils)
    when: Row = ["", ""]
    async for number in paced(chosen_lessons(state, lesson)):
        day = datetime.fromtimestamp(state.lessons[number]).astimezone().date()
        when, totals = [number + 1, day.isoformat()], Totals(state, [number])
        for pupil in (totals.pupil_report(*one) for one in pupils):
            cards = [state.cards[one["card"]] for one in pupil["misread"]]
            for concept, tally in pupil["concepts"].items():
                without_evidence.pop(pupil["pupil"], None)
                misread = (card for card in cards if card["concept"] == concept)
                titles = "; ".join(
                    exercise_title(card["title"], language)
                    or translated_title(card["title"], card["code"], language)
                    for card in misread
                )
                counts = [tally[count] for count in _COUNTS]
                marks = [words[tally["needs_help"]], words[tally["thin"]]]
                name = _concept_name(concept, language)
                table.append([*when, pupil["name"], name, *counts, *marks, titles])
    nothing: Row = ["", *(0 for _ in _COUNTS), words[False], words[True], ""]
    return table + [[*when, name, *nothing] for name in without_evidence.values()]


async def pupil_rows(
    workers: Workers, room: Classroom, lesson: int | None, language: str
) -> list[Row]:
    """A header, and then a row for each pupil. The last columns are two for each concept."""
    state = room.state
    chosen = chosen_lessons(state, lesson)
    readings = (await misreading_report(workers, room))["pupils"]
    totals = await totals_of(state, chosen)
    concepts = list(totals.by_concept)
    table = [_pupil_header(concepts, language)]
    async for reading in paced(readings):
        pupil = reading["pupil"]
        tallies = totals.pupil_report(pupil, reading["name"])["concepts"]
        group, record = state.groups.group_of.get(pupil), state.misreadings.pupils.get(pupil)
        weak = (_concept_name(name, language) for name, one in tallies.items() if one["needs_help"])
        check_ups = [one for one in record.check_ups if one.lesson in chosen] if record else []
        found = [one for one in reading["findings"] if lesson in (None, one["lesson"])]
        course = unit_progress(state, pupil)
        at_home = (one["unit"] for one in course if one["at_home"] == "done")
        row: Row = [
            reading["name"],
            *(sum(tally[count] for tally in tallies.values()) for count in _PUPIL_COUNTS),
            "" if group is None else letter(group),
            "; ".join(weak),
            *_marks(check_ups[:1]),
            *_marks(check_ups[-1:]),
            _labels((one["misreading"] for one in found if one["stage"] != "cleared"), language),
            _labels((one["misreading"] for one in found if one["stage"] == "cleared"), language),
            sum(unit["passed"] for unit in course),
            "; ".join(say(f"course.{unit}.title", {}, language) for unit in at_home),
        ]
        for tally in map(tallies.get, concepts):
            row += [tally["right_first"], tally["first_tries"]] if tally else [0, 0]
        table.append(row)
    return table


def _pupil_header(concepts: Sequence[str], language: str) -> Row:
    return [
        *(say(f"classes.column.{name}", {}, language) for name in ("pupil", *_PUPIL_COUNTS)),
        *(say(f"pupil_page.column.{name}", {}, language) for name in _PUPIL_COLUMNS),
        *(
            say(f"pupil_page.column.{name}", {"concept": _concept_name(one, language)}, language)
            for one in concepts
            for name in ("concept_right", "concept_tries")
        ),
    ]


def _marks(check_up: Sequence[CheckUpResult]) -> Row:
    """Two cells, since a spreadsheet would read 7/12 as a date."""
    return [check_up[0].right, check_up[0].runs] if check_up else ["", ""]


def _labels(misreadings: Iterable[str], language: str) -> str:
    return "; ".join(say(f"misreading.{name}.label", {}, language) for name in misreadings)


def _concept_name(concept: str, language: str) -> str:
    return str(catalogue(language).get(f"concept.{concept}.name", concept))
