"""Routes for puzzles. Nothing is stored: a puzzle is made again from its address."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Depends
from pydantic import Field

from cobblekey.core.move import MAX_NOTATION
from cobblekey.learning.course.puzzle_advice import MAX_EVIDENCE
from cobblekey.learning.puzzles import Puzzle
from cobblekey.learning.puzzles.posing import PosedPuzzleJson, PuzzleVerdictJson, pose, verdict
from cobblekey.server.api.dependencies import Language, MakePuzzle, ServicesDep
from cobblekey.server.api.schemas import Body, EarlierJudgement, Notation
from cobblekey.server.workers.course_check_up import PuzzleAdviceJson, puzzle_advice

router = APIRouter(prefix="/puzzles/{kind}/{seed}")


class PuzzleAnswer(Body):
    answer: Annotated[str, Field(max_length=MAX_NOTATION)] | None


class PuzzleAdviceRequest(Body):
    """``accepts`` says that the play in ``answer`` was accepted, and not challenged."""

    answer: Notation
    accepts: bool = False
    evidence: list[EarlierJudgement] = Field(default_factory=list, max_length=MAX_EVIDENCE)


async def _puzzle(
    make: MakePuzzle, kind: str, seed: int, level: int | None = None, topic: str | None = None
) -> Puzzle:
    return await make(kind, seed, level, topic)


PuzzleDep = Annotated[Puzzle, Depends(_puzzle)]


@router.get("")
def read_puzzle(puzzle: PuzzleDep) -> PosedPuzzleJson:
    """The puzzle without its answers."""
    return pose(puzzle)


@router.post("")
def answer_puzzle(puzzle: PuzzleDep, body: PuzzleAnswer) -> PuzzleVerdictJson:
    """The verdict, with some right answers. A null answer gives up."""
    return verdict(puzzle, body.answer)


@router.post("/advice")
async def advise_on_answer(
    puzzle: PuzzleDep, body: PuzzleAdviceRequest, services: ServicesDep, language: Language
) -> PuzzleAdviceJson:
    """What a first answer shows of how a child reads, with the evidence of earlier puzzles."""
    earlier = [each.judgement() for each in body.evidence]
    job = partial(puzzle_advice, puzzle, body.answer, body.accepts, earlier, language)
    return await services.task_pool.run(job, "puzzle advice")
