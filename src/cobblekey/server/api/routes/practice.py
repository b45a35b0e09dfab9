"""Routes for the practice board. Nothing is stored: each request brings the whole game."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from fastapi import APIRouter, Response
from pydantic import Field
from typing_extensions import TypedDict

from cobblekey.art import ActionCardArt
from cobblekey.cards.explain import TraceJson
from cobblekey.coach.practice import PracticeBoard
from cobblekey.coach.reviews import TurnReviewJson
from cobblekey.core.errors import excerpt
from cobblekey.core.game_json import GameGuide, GameView
from cobblekey.server.api.dependencies import Language, Services, ServicesDep
from cobblekey.server.api.responses import JsonResponse
from cobblekey.server.api.schemas import Body, Draft, Steps, Trial
from cobblekey.server.workers import card_tasks

T = TypeVar("T")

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


class PracticeJudgeRequest(PracticeRequest):
    estimate: bool = False
    """Whether to judge by the chance of winning, once the server has compiled its estimate."""


class PracticeViewJson(TypedDict):
    view: GameView


class PracticeCardsJson(TypedDict):
    actions: dict[str, ActionCardArt]


@router.post("", response_model=PracticeViewJson)
async def practice_view(body: PracticeRequest, services: ServicesDep) -> Response:
    """A seat's view once the moves are made."""
    job = partial(card_tasks.practice_view, body.board())
    return JsonResponse(await _run(services, body, job, "practice view"))


@router.post("/guide")
async def practice_guide(body: PracticeGuideRequest, services: ServicesDep) -> GameGuide:
    """The steps that can follow a half-built play."""
    return await _run(services, body, partial(body.board().guide, body.draft), "practice guide")


@router.post("/judge")
async def practice_review(body: PracticeJudgeRequest, services: ServicesDep) -> TurnReviewJson:
    """The moves as one turn, beside the best that could have been played."""
    game = str(body.record.get("game"))
    job = partial(body.board().review, services.shared.estimator(game) if body.estimate else None)
    return await _run(services, body, job, "practice review")


@router.post("/cards", response_model=PracticeCardsJson)
async def practice_cards(
    body: PracticeRequest, services: ServicesDep, language: Language
) -> Response:
    """The game's Action Cards, drawn."""
    job = partial(card_tasks.practice_cards, body.board(), language)
    return JsonResponse(await _run(services, body, job, "practice cards"))


@router.post("/trace")
async def practice_trace(body: PracticeTraceRequest, services: ServicesDep) -> TraceJson:
    """An Action Card's code, run step by step on some cards."""
    job = partial(body.board().trace, body.action, body.cards)
    return await _run(services, body, job, "practice trace")


async def _run(services: Services, body: PracticeRequest, job: Callable[[], T], kind: str) -> T:
    """The seed tells games apart, so that a tutorial does not queue behind a slow record."""
    return await services.task_pool.run(job, kind, excerpt(body.record.get("seed")))
