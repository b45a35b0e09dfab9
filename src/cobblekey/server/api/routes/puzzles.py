"""Routes for puzzles. Nothing is stored: a puzzle is made again from its address."""

from typing import Annotated

from fastapi import APIRouter, Depends
from pydantic import Field

from cobblekey.core.move import MAX_NOTATION
from cobblekey.learning.puzzles import Puzzle
from cobblekey.learning.puzzles.posing import PosedPuzzleJson, PuzzleVerdictJson, pose, verdict
from cobblekey.server.api.dependencies import MakePuzzle
from cobblekey.server.api.schemas import Body

router = APIRouter(prefix="/puzzles/{kind}/{seed}")


class PuzzleAnswer(Body):
    answer: Annotated[str, Field(max_length=MAX_NOTATION)] | None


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
