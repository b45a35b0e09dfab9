"""Routes for reviews and tutorials."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter
from pydantic import Field
from typing_extensions import TypedDict

from cobblekey.coach import reviews, tutorials
from cobblekey.coach.advice import ClueJson
from cobblekey.core import validate
from cobblekey.games import GAMES
from cobblekey.server.api.auth import AtTable
from cobblekey.server.api.dependencies import ServicesDep
from cobblekey.server.api.schemas import Body, Steps
from cobblekey.server.classes.attempts import record_attempt
from cobblekey.tables import commands
from cobblekey.tables.metadata import HINT_STEPS

router = APIRouter()


class HintStep(Body):
    step: Annotated[int, Field(ge=1, le=HINT_STEPS)]
    draft: Steps = Field(default_factory=list)


class TutorialTurn(Body):
    moves: Steps


class ReviewPage(TypedDict):
    turns: list[reviews.TurnReviewJson]
    total: int


class TutorialJson(TypedDict):
    chapters: list[tutorials.ChapterJson]


class TutorialVerdictJson(TypedDict):
    met: bool


@router.post("/tables/{code}/hint")
async def hint(access: AtTable, body: HintStep, services: ServicesDep) -> ClueJson:
    """One step of a hint for the seat to move. The table's log notes that one was taken.

    In Codinca the hint goes on from ``draft``, the moves of the turn that are not yet sent.
    """
    table, seat, asked = access.table, access.caller.own_seat(), access.table.current
    view = await table.compute(partial(commands.view_for_hint, asked, seat, body.step))
    advice = await services.shared.advice(asked, view, body.draft)
    await table.change(lambda snapshot: commands.note_hint(snapshot, seat, asked.decision))
    if advice.moves:
        await record_attempt(services.classes, table, asked, seat, advice.moves[0], hinted=True)
    return advice.clue_json(body.step)


@router.get("/tables/{code}/review")
async def review(access: AtTable, services: ServicesDep, turn: int = 0) -> ReviewPage:
    """A finished game's review from one turn on. Ask again until it has given ``total`` turns."""
    turns, total = await services.shared.review(access.table.current, turn)
    return {"turns": [each.to_json() for each in turns], "total": total}


@router.get("/tutorials/{game}")
def tutorial(game: str) -> TutorialJson:
    """A game's tutorial, chapter by chapter."""
    return {"chapters": tutorials.chapters(validate.choice(game, "game", GAMES))}


@router.post("/tutorials/{game}/{chapter}")
def judge_tutorial_turn(game: str, chapter: str, body: TutorialTurn) -> TutorialVerdictJson:
    """Whether some moves meet the goal of the chapter with this name."""
    return {"met": tutorials.meets_goal(validate.choice(game, "game", GAMES), chapter, body.moves)}
