"""What a class stores of the course work that a browser sends. Each function runs in a worker."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from cobblekey.core.errors import BadSetup
from cobblekey.learning.check_up import CheckUp, Finding, Judgement, tells
from cobblekey.learning.check_up.diagnosis import usable
from cobblekey.learning.concepts import named_concept
from cobblekey.learning.course.advice import advise
from cobblekey.learning.evidence import Reading
from cobblekey.server.classes.course.records import CourseEvent, UnitBrought
from cobblekey.server.classes.events import TrySource
from cobblekey.server.classes.misreadings.events import CheckUpFinished, FindingJson, finding_json
from cobblekey.server.classes.set_work.check_up import check_up_result, own_report_cards
from cobblekey.service.tasks.course_tasks import load_attempt

NO_TASK = 0
"""In place of a task's number, for the check-up that ends a unit."""


class Step(NamedTuple):
    """A point that a pupil has reached, and the evidence that is stored with it."""

    event: CourseEvent
    source: TrySource = "course"
    tries: Sequence[Reading] = ()
    result: CheckUpFinished | None = None


def steps_of_go(pupil: int, unit: str, stored: object, stored_check_up: object) -> list[Step]:
    """Raises ``BadSetup`` or ``BadRecord``."""
    attempt = load_attempt(unit, stored)
    steps = [Step({"type": "unit_begun", "pupil": pupil, "unit": unit, "seed": attempt.seed})]
    if (result := attempt.result()) is None:
        return steps
    marked: CourseEvent = {
        "type": "unit_marked",
        "pupil": pupil,
        "unit": unit,
        "seed": attempt.seed,
        "stars": result["stars"],
        "missed": result["missed"],
        "cleared": result["cleared"],
        "solved": attempt.solved,
    }
    steps.append(Step(marked, "course", _readings(attempt.answered)))
    if stored_check_up is not None and (check_up := CheckUp.from_json(stored_check_up)).is_over:
        finished: CourseEvent = {
            "type": "unit_finished",
            "pupil": pupil,
            "unit": unit,
            "seed": attempt.seed,
        }
        steps.append(_with_check_up(finished, check_up, attempt.judgements))
    return steps


def steps_from_home(events: Sequence[UnitBrought], check_ups: Mapping[str, object]) -> list[Step]:
    """One for each event. A check-up may be from a site with other cards, and is then left out."""
    steps = []
    for event in events:
        try:
            check_up = CheckUp.from_json(check_ups.get(event["unit"]))
            steps.append(_with_check_up(event, check_up, ()) if check_up.is_over else Step(event))
        except BadSetup:
            steps.append(Step(event))
    return steps


def finding_in(misreading: str, evidence: Sequence[Judgement]) -> FindingJson | None:
    """What a browser's evidence from puzzles shows of the misreading, on the built-in cards."""
    known = usable(one for one in evidence if one.card in own_report_cards())
    telling = [one for one in known if tells(misreading, one)]
    wrong = tuple(one for one in telling if not one.is_right)
    finding = Finding(misreading, len(wrong), len(telling), wrong, is_thin=False)
    return _stored(finding) if wrong else None


def _with_check_up(event: CourseEvent, check_up: CheckUp, earlier: Sequence[Judgement]) -> Step:
    # A teacher may project an example, so no code of the pupil's own choosing gets in.
    is_own = all(question.card in own_report_cards() for question, _ in check_up.asked)
    if check_up.unit != event["unit"] or not check_up.asked or not is_own:
        raise BadSetup("course_other_check_up")
    result = check_up_result(check_up, NO_TASK, event["pupil"])
    result["findings"] = list(map(_stored, advise(check_up, earlier).findings))
    return Step(event, "check-up", _readings(check_up.judgements), result)


def _readings(judgements: Sequence[Judgement]) -> list[Reading]:
    cards = own_report_cards()
    return [Reading(cards[one.card], one.run, one.is_right, one.solves) for one in judgements]


def _stored(finding: Finding) -> FindingJson:
    cards = own_report_cards()
    concepts = {one.card: named_concept(cards[one.card]["concept"]) for one in finding.examples}
    return finding_json(finding, concepts)
