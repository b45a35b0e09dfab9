"""Routes for the practice board. Nothing is stored: each request brings the whole game."""

from dataclasses import field
from functools import partial

from typing_extensions import TypedDict

from cobblekey.art import ActionCardArt
from cobblekey.cards.explain import TraceJson
from cobblekey.coach.practice import PracticeBoard
from cobblekey.coach.reviews import TurnReviewJson
from cobblekey.core.errors import excerpt
from cobblekey.core.game_json import GameGuide, GameView
from cobblekey.service.host import Host
from cobblekey.service.routing import Router, Written
from cobblekey.service.schemas import Draft, RequestBody, Steps, Trial
from cobblekey.service.tasks import card_tasks

router = Router("/api/practice")


class PracticeRequest(RequestBody):
    """A game's record, the moves made since, and the seat that looks at the result."""

    record: dict[str, object]
    moves: Steps = field(default_factory=list)
    seat: int | None = None

    def board(self) -> PracticeBoard:
        return PracticeBoard(self.record, self.moves, self.seat)

    def subject(self) -> str:
        """The seed tells games apart, so that a tutorial does not queue behind a slow record."""
        return excerpt(self.record.get("seed"))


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


@router.post("")
async def practice_view(host: Host, body: PracticeRequest) -> Written[PracticeViewJson]:
    """A seat's view once the moves are made."""
    job = partial(card_tasks.practice_view, body.board())
    return Written(await host.executor.run(job, "practice view", body.subject()))


@router.post("/guide")
async def practice_guide(host: Host, body: PracticeGuideRequest) -> GameGuide:
    """The steps that can follow a half-built play."""
    job = partial(body.board().guide, body.draft)
    return await host.executor.run(job, "practice guide", body.subject())


@router.post("/judge")
async def practice_review(host: Host, body: PracticeJudgeRequest) -> TurnReviewJson:
    """The moves as one turn, beside the best that could have been played."""
    game = str(body.record.get("game"))
    job = partial(body.board().review, host.executor.estimator(game) if body.estimate else None)
    return await host.executor.run(job, "practice review", body.subject())


@router.post("/cards")
async def practice_cards(host: Host, body: PracticeRequest) -> Written[PracticeCardsJson]:
    """The game's Action Cards, drawn."""
    job = partial(card_tasks.practice_cards, body.board(), host.language)
    return Written(await host.executor.run(job, "practice cards", body.subject()))


@router.post("/trace")
async def practice_trace(host: Host, body: PracticeTraceRequest) -> TraceJson:
    """An Action Card's code, run step by step on some cards."""
    job = partial(body.board().trace, body.action, body.cards)
    return await host.executor.run(job, "practice trace", body.subject())
