"""Routes for the practice board. Nothing is stored: each request brings the whole game."""

from fastapi import APIRouter
from pydantic import Field
from typing_extensions import TypedDict

from cobblekey.art import ActionCardArt, action_cards
from cobblekey.cards.explain import TraceJson
from cobblekey.coach.practice import PracticeBoard
from cobblekey.coach.reviews import TurnReviewJson
from cobblekey.core.game_json import GameGuide, GameView
from cobblekey.server.api.dependencies import Language, ServicesDep
from cobblekey.server.api.schemas import Body, Draft, Steps, Trial

router = APIRouter(prefix="/practice")


class PracticeRequest(Body):
    """A game's record, the moves made since, and the seat that looks at the result."""

    record: dict[str, object]
    moves: Steps = Field(default_factory=list)
    seat: int | None = None

    def board(self) -> PracticeBoard:
        return PracticeBoard(self.record, self.moves, self.seat)


class PracticeGuideRequest(PracticeRequest, Draft):
    pass


class PracticeTraceRequest(PracticeRequest, Trial):
    pass


class PracticeViewJson(TypedDict):
    view: GameView


class PracticeCardsJson(TypedDict):
    actions: dict[str, ActionCardArt]


@router.post("")
def practice_view(body: PracticeRequest) -> PracticeViewJson:
    """A seat's view once the moves are made."""
    return {"view": body.board().view()}


@router.post("/guide")
def practice_guide(body: PracticeGuideRequest) -> GameGuide:
    """The steps that can follow a half-built play."""
    return body.board().guide(body.draft)


@router.post("/judge")
async def practice_review(body: PracticeRequest, services: ServicesDep) -> TurnReviewJson:
    """The moves as one turn, beside the best that could have been played."""
    return await services.task_pool.run(PracticeBoard.review, body.board())


@router.post("/cards")
def practice_cards(body: PracticeRequest, language: Language) -> PracticeCardsJson:
    """The game's Action Cards, drawn."""
    return {"actions": action_cards(body.board().material(language))}


@router.post("/trace")
def practice_trace(body: PracticeTraceRequest) -> TraceJson:
    """An Action Card's code, run step by step on some cards."""
    return body.board().trace(body.action, body.cards)
