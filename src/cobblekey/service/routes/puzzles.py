"""Routes for puzzles. Nothing is stored: a puzzle is made again from its address."""

from dataclasses import field
from datetime import date
from functools import partial
from typing import Annotated

from annotated_types import MaxLen
from typing_extensions import TypedDict

from cobblekey.core.move import MAX_NOTATION
from cobblekey.learning.course.puzzle_advice import MAX_EVIDENCE
from cobblekey.learning.puzzles import daily
from cobblekey.learning.puzzles.posing import PosedPuzzleJson, PuzzleVerdictJson, pose, verdict
from cobblekey.service.host import Host
from cobblekey.service.routing import Router
from cobblekey.service.schemas import EarlierJudgement, Notation, RequestBody
from cobblekey.service.tasks.course_check_up import PuzzleAdviceJson, puzzle_advice

router = Router("/api/puzzles")


class DailyPuzzleJson(TypedDict):
    kind: str
    seed: int
    level: int


class PuzzleAnswer(RequestBody):
    answer: Annotated[str, MaxLen(MAX_NOTATION)] | None


class PuzzleAdviceRequest(RequestBody):
    """``accepts`` says that the play in ``answer`` was accepted, and not challenged."""

    answer: Notation
    accepts: bool = False
    evidence: Annotated[list[EarlierJudgement], MaxLen(MAX_EVIDENCE)] = field(default_factory=list)


@router.get("/daily")
async def read_daily_puzzle() -> DailyPuzzleJson:
    """Which puzzle is today's, by the date of the computer that answers."""
    kind, seed, level = daily(date.today())
    return {"kind": kind, "seed": seed, "level": level}


@router.get("/{kind}/{seed}")
async def read_puzzle(
    host: Host, kind: str, seed: int, level: int | None = None, topic: str | None = None
) -> PosedPuzzleJson:
    """The puzzle without its answers."""
    puzzle = await host.shared.puzzle(kind, seed, level, topic)
    return await host.executor.in_thread(partial(pose, puzzle))


@router.post("/{kind}/{seed}")
async def answer_puzzle(
    host: Host,
    kind: str,
    seed: int,
    body: PuzzleAnswer,
    level: int | None = None,
    topic: str | None = None,
) -> PuzzleVerdictJson:
    """The verdict, with some right answers. A null answer gives up."""
    puzzle = await host.shared.puzzle(kind, seed, level, topic)
    return await host.executor.in_thread(partial(verdict, puzzle, body.answer))


@router.post("/{kind}/{seed}/advice")
async def advise_on_answer(
    host: Host,
    kind: str,
    seed: int,
    body: PuzzleAdviceRequest,
    level: int | None = None,
    topic: str | None = None,
) -> PuzzleAdviceJson:
    """What a first answer shows of how a child reads, with the evidence of earlier puzzles."""
    puzzle = await host.shared.puzzle(kind, seed, level, topic)
    earlier = [each.judgement() for each in body.evidence]
    job = partial(puzzle_advice, puzzle, body.answer, body.accepts, earlier, host.language)
    return await host.executor.run(job, "puzzle advice")
