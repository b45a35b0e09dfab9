"""What the evidence shows of each pupil now, and the class grouped by misreading."""

from collections.abc import Sequence
from functools import partial

from typing_extensions import TypedDict

from cobblekey.core import validate
from cobblekey.learning.check_up import Diagnosis, Judgement
from cobblekey.learning.misreadings import MISREADINGS
from cobblekey.server.classes.classroom import Classroom
from cobblekey.server.classes.misreadings.events import FindingJson, WrongRun, finding_json
from cobblekey.server.classes.misreadings.records import CheckUpResult, PupilRecord, Stage
from cobblekey.server.classes.pacing import paced
from cobblekey.server.classes.report import pupils_by_name
from cobblekey.server.classes.set_work.base import Workers
from cobblekey.server.workers.diagnosis_tasks import NumberedJudgement, diagnose_uncleared
from cobblekey.service.tasks.check_up_json import ExampleJson, example

MAX_EXAMPLES = 6


class ReportedFinding(FindingJson):
    stage: Stage
    lesson: int
    """That in which it was last found."""
    cleared_at: float | None


class ReportedCheckUp(TypedDict):
    finished_at: float
    unit: str | None
    runs: int
    right: int
    guessing: bool
    misreadings: list[str]


class PupilMisreadings(TypedDict):
    pupil: int
    name: str
    findings: list[ReportedFinding]
    guessing: bool
    thin: bool
    """Whether there is too little evidence to say that the pupil reads soundly."""
    check_up: ReportedCheckUp | None
    """The latest."""


class MisreadingGroup(TypedDict):
    misreading: str
    pupils: list[int]
    cleared: list[int]


class MisreadingReport(TypedDict):
    pupils: list[PupilMisreadings]
    groups: list[MisreadingGroup]
    """The largest first."""


class Examples(TypedDict):
    examples: list[ExampleJson]


async def misreading_report(workers: Workers, room: Classroom) -> MisreadingReport:
    # One at a time, so that one worker does them all and compiles the class's cards only once.
    pupils = [
        await pupil_misreadings(workers, room, *one)
        async for one in paced(pupils_by_name(room.state))
    ]
    groups: dict[str, MisreadingGroup] = {}
    for pupil in pupils:
        for finding in pupil["findings"]:
            name = finding["misreading"]
            group = groups.setdefault(name, {"misreading": name, "pupils": [], "cleared": []})
            members = group["cleared"] if finding["stage"] == "cleared" else group["pupils"]
            members.append(pupil["pupil"])
    return {"pupils": pupils, "groups": sorted(groups.values(), key=lambda g: -len(g["pupils"]))}


async def pupil_misreadings(
    workers: Workers, room: Classroom, pupil: int, name: str
) -> PupilMisreadings:
    """A misreading that a check-up named stands until it is cleared, however old its evidence."""
    record = room.state.misreadings.pupils.get(pupil) or PupilRecord()
    evidence, cards = list(record.evidence), room.state.cards
    judged = {
        Judgement(
            cards[one.card]["kind"],
            cards[one.card]["code"],
            tuple(one.run),
            one.took,
            one.is_chosen,
        ): one
        for one in evidence
    }
    numbered = sorted(NumberedJudgement(one.event, judgement) for judgement, one in judged.items())
    cleared = {key: one.cleared_by_event for key, one in record.progress.items()}
    findings: dict[str, ReportedFinding] = {
        key: {**one.finding, "stage": one.stage, "lesson": one.lesson, "cleared_at": one.cleared_at}
        for key, one in record.progress.items()
    }
    diagnosis = Diagnosis((), is_guessing=False, is_thin=True)
    if evidence:
        key = (room.code, pupil, evidence[0].event, evidence[-1].event, *cleared.values())
        job = partial(diagnose_uncleared, numbered, cleared)
        diagnosis = await workers.shared.diagnosis(key, job)
    concepts = {judgement.card: cards[one.card]["concept"] for judgement, one in judged.items()}
    for found in diagnosis.findings:
        known = findings.get(found.misreading)
        is_open = known is not None and known["stage"] != "cleared"
        findings[found.misreading] = {
            **finding_json(found, concepts),
            "stage": known["stage"] if known and is_open else "found",
            "lesson": judged[found.examples[-1]].lesson,
            "cleared_at": None,
        }
    latest = reported_check_up(record.check_ups[-1]) if record.check_ups else None
    return {
        "pupil": pupil,
        "name": name,
        "findings": list(findings.values()),
        # Pupils play what they can read, so plays cannot excuse guessing or show a sound reader.
        "guessing": diagnosis.is_guessing or bool(latest and latest["guessing"]),
        "thin": latest is None and (diagnosis.is_thin or all(one.is_chosen for one in evidence)),
        "check_up": latest,
    }


async def examples(
    workers: Workers, room: Classroom, misreading: str, pupil: int | None, language: str
) -> Examples:
    """Refutations of one pupil's examples, or the class's, shortest first. They hold no name."""
    validate.choice(misreading, "misreading", MISREADINGS)
    distinct: dict[tuple[str, ...], WrongRun] = {}
    for one in (await misreading_report(workers, room))["pupils"]:
        for finding in one["findings"]:
            if finding["misreading"] == misreading and pupil in (None, one["pupil"]):
                for wrong in finding["examples"]:
                    distinct[wrong["code"], *wrong["run"]] = wrong
    ranked = sorted(distinct.values(), key=lambda wrong: len(wrong["code"]))
    return {"examples": await refutations(workers, ranked, language)}


async def refutations(
    workers: Workers, wrong: Sequence[WrongRun], language: str
) -> list[ExampleJson]:
    job = partial(_refutations, wrong[:MAX_EXAMPLES], language)
    return await workers.task_pool.run(job, "refutation") if wrong else []


def _refutations(wrong: Sequence[WrongRun], language: str) -> list[ExampleJson]:
    return [example(w["kind"], w["code"], w["run"], w["misreading"], language) for w in wrong]


def reported_check_up(result: CheckUpResult) -> ReportedCheckUp:
    return {
        "finished_at": result.finished_at,
        "unit": result.unit,
        "runs": result.runs,
        "right": result.right,
        "guessing": result.guessing,
        "misreadings": [finding["misreading"] for finding in result.findings],
    }
