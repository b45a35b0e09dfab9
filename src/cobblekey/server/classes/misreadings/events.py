"""What is stored of pupils' misreadings. These keys are in users' databases."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Literal

from typing_extensions import TypedDict

from cobblekey.learning.check_up import Finding, Judgement, QuestionJson
from cobblekey.learning.check_up.model import Card
from cobblekey.learning.check_up.scope import UNIT_MISREADINGS
from cobblekey.learning.concepts import CONCEPTS
from cobblekey.learning.course.units import units

EXAMPLES_KEPT = 3


class WrongRun(TypedDict):
    """A run that a pupil judged wrongly, and the misreading that explains it, if one does."""

    kind: str
    code: str
    run: list[str]
    misreading: str | None


class FindingJson(TypedDict):
    """A misreading that a pupil followed ``times`` times in ``chances``."""

    misreading: str
    times: int
    chances: int
    thin: bool
    concept: str
    """The one that the pupil needs help with."""
    examples: list[WrongRun]


class CheckUpFinished(TypedDict):
    type: Literal["checked_up"]
    pupil: int
    task: int
    unit: str | None
    runs: int
    right: int
    guessing: bool
    findings: list[FindingJson]
    shown: list[WrongRun]
    """The wrong answers that the pupil is taken through."""


class PupilFinding(TypedDict):
    pupil: int
    finding: FindingJson


class PracticeSet(TypedDict):
    type: Literal["task"]
    kind: Literal["practice"]
    items: list[PupilFinding]


class PracticeBegun(TypedDict):
    type: Literal["practice"]
    pupil: int
    misreading: str
    questions: list[QuestionJson]


class PracticeAnswered(TypedDict):
    type: Literal["practice_answer"]
    pupil: int
    misreading: str
    answers: list[bool]
    passed: bool | None
    """None until the last question."""


class StageReached(TypedDict):
    """The course or a puzzle has found a misreading, or moved it on by one practice."""

    type: Literal["misreading_stage"]
    pupil: int
    finding: FindingJson
    stage: Literal["found", "practised", "cleared"]


MisreadingEvent = CheckUpFinished | PracticeBegun | PracticeAnswered | StageReached


def wrong_run(judgement: Judgement, misreading: str | None) -> WrongRun:
    kind, code, run, *_ = judgement
    return {"kind": kind, "code": code, "run": list(run), "misreading": misreading}


def finding_json(finding: Finding, concepts: Mapping[Card, str]) -> FindingJson:
    """``concepts`` has each card's. A few examples are kept, on different cards if possible."""
    one_a_card = {example.card: example for example in finding.examples}.values()
    examples = list(dict.fromkeys([*one_a_card, *finding.examples]))[:EXAMPLES_KEPT]
    return {
        "misreading": finding.misreading,
        "times": finding.times,
        "chances": finding.chances,
        "thin": finding.is_thin,
        "concept": _concept(finding.misreading, [concepts[one.card] for one in finding.examples]),
        "examples": [wrong_run(example, finding.misreading) for example in examples],
    }


def _concept(misreading: str, shown_on: Sequence[str]) -> str:
    """Misreading ``>`` on a card about ``and`` is still a matter of comparisons."""
    teaching = [
        concept
        for unit, misreadings in UNIT_MISREADINGS.items()
        if misreading in misreadings
        for concept in units()[unit].concepts
    ]
    fitting = [concept for concept in shown_on if concept in teaching or concept not in CONCEPTS]
    [(concept, _)] = Counter(fitting or teaching or shown_on).most_common(1)
    return concept
