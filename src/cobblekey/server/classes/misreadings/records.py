"""Each pupil's recent evidence, finished check-ups, and progress with each misreading."""

from collections import defaultdict, deque
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, NamedTuple

from cobblekey.cards.numbers import ASTERISK
from cobblekey.learning.check_up import QuestionJson
from cobblekey.server.classes.events import AttemptMade, PupilRemoved, RunsJudged
from cobblekey.server.classes.misreadings.events import (
    CheckUpFinished,
    FindingJson,
    MisreadingEvent,
    PracticeAnswered,
    PracticeBegun,
    StageReached,
    WrongRun,
)
from cobblekey.server.classes.parts import Part

if TYPE_CHECKING:
    from cobblekey.server.classes.state import ClassState

EVIDENCE_KEPT = 150
LATER_SECONDS = 15 * 60
"""How long after a passed practice the misreading comes back."""
FAILS_BEFORE_REST = 3
_ASKED = ("check-up", "course")
"""The sources in which a pupil judges runs that they did not choose."""

Stage = Literal["found", "practised", "cleared"]


class JudgedRun(NamedTuple):
    """``event`` is the number of the class's event that recorded it."""

    event: int
    lesson: int
    card: str
    run: list[str]
    took: bool
    is_chosen: bool


class CheckUpResult(NamedTuple):
    """Its findings have no examples, since every result is kept."""

    finished_at: float
    lesson: int
    task: int
    unit: str | None
    runs: int
    right: int
    guessing: bool
    findings: list[FindingJson]


@dataclass
class Practice:
    """A few questions on one misreading."""

    number: int
    questions: list[QuestionJson]
    answers: list[list[bool]] = field(default_factory=list)
    passed: bool | None = None


@dataclass
class Progress:
    """A pupil's way from a misreading being found to its being cleared."""

    finding: FindingJson
    lesson: int
    """That in which it was last found."""
    stage: Stage = "found"
    due_at: float = 0.0
    practice: Practice | None = None
    practices_done: int = 0
    fails: int = 0
    passed_at: float = 0.0
    """When a practice was last passed."""
    cleared_at: float | None = None
    cleared_by_event: int = 0
    """Evidence from before this event says nothing more about the misreading."""

    def is_due(self, now: float) -> bool:
        return self.stage != "cleared" and now >= self.due_at

    def end_practice(self, passed: bool, at: float, event: int) -> None:
        self.practices_done += 1
        self.fails = 0 if passed else self.fails + 1
        if passed:
            self.passed_at = at
        if passed and self.stage == "practised":
            self.stage, self.cleared_at, self.cleared_by_event = "cleared", at, event
        else:
            self.stage = "practised" if passed else "found"
        if self.fails % FAILS_BEFORE_REST == 0:
            self.due_at = at + LATER_SECONDS


@dataclass
class PupilRecord:
    evidence: deque[JudgedRun] = field(default_factory=lambda: deque(maxlen=EVIDENCE_KEPT))
    """Oldest first. It goes back no further than the end of the check-up before the latest."""
    check_ups: list[CheckUpResult] = field(default_factory=list)
    shown: list[WrongRun] = field(default_factory=list)
    """From the latest check-up."""
    progress: dict[str, Progress] = field(default_factory=dict)
    """By misreading."""
    _last_check_up_event: int = 0

    def make_due(self, finding: FindingJson, lesson: int) -> Progress:
        progress = self.progress.setdefault(finding["misreading"], Progress(finding, lesson))
        if progress.stage == "cleared":
            progress.stage, progress.lesson, progress.cleared_at = "found", lesson, None
        progress.finding, progress.due_at = finding, 0.0
        return progress

    def reach_stage(self, event: StageReached, at: float, state: "ClassState") -> None:
        if event["stage"] == "found":
            self.make_due(event["finding"], state.lesson).stage = "found"
        else:
            self.progress[event["finding"]["misreading"]].end_practice(True, at, state.event_count)

    def add_check_up(self, event: CheckUpFinished, at: float, state: "ClassState") -> None:
        result = CheckUpResult(
            finished_at=at,
            lesson=state.lesson,
            task=event["task"],
            unit=event["unit"],
            runs=event["runs"],
            right=event["right"],
            guessing=event["guessing"],
            findings=[{**finding, "examples": []} for finding in event["findings"]],
        )
        self.check_ups.append(result)
        self.shown = event["shown"]
        for finding in event["findings"]:
            progress = self.make_due(finding, state.lesson)
            progress.stage, progress.lesson = "found", state.lesson
        while self.evidence and self.evidence[0].event < self._last_check_up_event:
            self.evidence.popleft()
        self._last_check_up_event = state.event_count


class Misreadings(Part[AttemptMade | RunsJudged | MisreadingEvent | PupilRemoved]):
    def __init__(self) -> None:
        self.pupils: dict[int, PupilRecord] = defaultdict(PupilRecord)

    def apply(
        self,
        event: AttemptMade | RunsJudged | MisreadingEvent | PupilRemoved,
        at: float,
        state: "ClassState",
    ) -> None:
        record, now = self.pupils[event["pupil"]], (state.event_count, state.lesson)
        match event["type"]:
            case "try":
                if _is_evidence(event, state):
                    took, chosen = event.get("took", True), event["source"] not in _ASKED
                    run = JudgedRun(*now, event["card"], event["cards"], took, chosen)
                    record.evidence.append(run)
            case "judged":
                record.evidence.extend(
                    JudgedRun(*now, event["card"], run, took, event["chosen"])
                    for run, took in zip(event["runs"], event["took"], strict=True)
                )
            case "checked_up":
                record.add_check_up(event, at, state)
            case "practice" | "practice_answer":
                _practise(record.progress[event["misreading"]], event, at, state.event_count)
            case "misreading_stage":
                record.reach_stage(event, at, state)
            case "remove":
                del self.pupils[event["pupil"]]


def _is_evidence(event: AttemptMade, state: "ClassState") -> bool:
    """A puzzle's evidence has an event of its own, since one answer can judge many runs.

    A pupil who is writing has not seen the card's code, and so cannot have misread it.
    """
    return not (
        event["source"] in ("puzzles", "writing")
        or event.get("aided")
        or ASTERISK in event["cards"]
        or state.tallies.was_hinted(event["pupil"], event["occasion"])
    )


def _practise(
    progress: Progress, event: PracticeBegun | PracticeAnswered, at: float, number: int
) -> None:
    if event["type"] == "practice":
        progress.practice = Practice(number, event["questions"])
    elif progress.practice:
        progress.practice.answers.append(event["answers"])
        progress.practice.passed = event["passed"]
        if event["passed"] is not None:
            progress.end_practice(event["passed"], at, number)
