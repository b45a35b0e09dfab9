"""Routes for puzzles. Nothing is stored: a puzzle's address is all that it takes to make it."""

from functools import lru_cache
from typing import Annotated, Any

from fastapi import APIRouter, Response
from pydantic import Field

from cobblekey.core.move import MAX_NOTATION
from cobblekey.games import from_position
from cobblekey.learning import puzzles
from cobblekey.server.api.responses import reply
from cobblekey.server.api.schemas import Body

MAX_ANSWERS = 20

router = APIRouter(prefix="/puzzles/{kind}/{seed}")


class Answer(Body):
    answer: Annotated[str, Field(max_length=MAX_NOTATION)] | None


@lru_cache(maxsize=256)
def made(kind: str, seed: int, level: int | None, topic: str | None) -> puzzles.Puzzle:
    """A class opens one link all at once."""
    return puzzles.puzzle(kind, seed, level=level, topic=topic)


def posed(puzzle: puzzles.Puzzle) -> dict[str, Any]:
    """The puzzle less its answers, with ``records`` for a practice board to show."""
    if puzzle.kind == "wrong-play":
        start = from_position(puzzle.position, referee="challenge")
        states = [start.play(play) for play in puzzle.choices]
    else:
        states = [from_position(puzzle.position)]
    shown = {k: v for k, v in puzzle.to_json().items() if k not in ("answers", "points")}
    return shown | {"records": [state.record() for state in states]}


@router.get("")
def question(kind: str, seed: int, level: int | None = None, topic: str | None = None) -> Response:
    return reply(posed(made(kind, seed, level, topic)))


@router.post("")
def answer(
    kind: str, seed: int, body: Answer, level: int | None = None, topic: str | None = None
) -> Response:
    """The verdict, with some right answers. A null answer gives up."""
    puzzle = made(kind, seed, level, topic)
    right = body.answer is not None and puzzle.is_right(body.answer)
    return reply({"right": right, "answers": puzzle.answers[:MAX_ANSWERS], "points": puzzle.points})
