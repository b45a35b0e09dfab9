"""What is stored of pupils' misreadings. These keys are in users' databases."""

from typing import Literal

from typing_extensions import TypedDict

from cobblekey.learning.check_up import Finding, Judgement, QuestionJson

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
    """That of most of the cards on which it showed."""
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


MisreadingEvent = CheckUpFinished | PracticeBegun | PracticeAnswered


def wrong_run(judgement: Judgement, misreading: str | None) -> WrongRun:
    kind, code, run, *_ = judgement
    return {"kind": kind, "code": code, "run": list(run), "misreading": misreading}


def finding_json(finding: Finding, concept: str) -> FindingJson:
    """It keeps a few examples, on different cards where it can."""
    one_a_card = {example.card: example for example in finding.examples}.values()
    examples = list(dict.fromkeys([*one_a_card, *finding.examples]))[:EXAMPLES_KEPT]
    return {
        "misreading": finding.misreading,
        "times": finding.times,
        "chances": finding.chances,
        "thin": finding.is_thin,
        "concept": concept,
        "examples": [wrong_run(example, finding.misreading) for example in examples],
    }
