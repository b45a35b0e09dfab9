"""The teacher's routes for a class's seasons."""

from typing import Annotated

from fastapi import APIRouter, Path, Query
from pydantic import Field

from cobblekey.server.api.auth import AsTeacher
from cobblekey.server.api.schemas import Body
from cobblekey.server.classes import club
from cobblekey.server.classes.club import Club, Score
from cobblekey.service.schemas import MAX_STEPS, Word

MAX_SCORE = 9999
MAX_PAGE = 10**6

router = APIRouter(prefix="/classes/{code}/club")

GameId = Annotated[str, Path(pattern=r"^[\w-]{1,64}$")]


class PaperSeat(Body):
    pupil: int | None
    score: Annotated[int, Field(ge=-MAX_SCORE, le=MAX_SCORE)]


class PaperResult(Body):
    game: Word
    seats: Annotated[list[PaperSeat], Field(max_length=MAX_STEPS)]


@router.get("")
async def read_club(
    room: AsTeacher, season: int | None = None, page: Annotated[int, Query(ge=0, le=MAX_PAGE)] = 0
) -> Club:
    """A season's standings for each game, and a page of its paper games."""
    return await club.read(room, season, page)


@router.post("/games/{id}")
async def enter_paper_game(room: AsTeacher, id: GameId, body: PaperResult) -> Club:
    """Add a paper game under an id of the caller's choosing, or correct the one that has it."""
    scores = [Score(seat.pupil, seat.score) for seat in body.seats]
    return await club.enter_game(room, id, body.game, scores)


@router.delete("/games/{id}")
async def remove_paper_game(room: AsTeacher, id: GameId) -> Club:
    return await club.remove_game(room, id)


@router.post("/seasons")
async def start_season(room: AsTeacher) -> Club:
    """Start the standings afresh. Earlier seasons can still be read."""
    return await club.start_season(room)
