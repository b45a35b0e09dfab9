"""Routes for a board with no table behind it, as in a tutorial, a puzzle or a review.

Nothing is stored. Each request brings a record and the moves made since, so it holds no secret
that its sender does not know.
"""

from dataclasses import asdict
from itertools import accumulate
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import Field

from cobblekey.art import action_cards
from cobblekey.cards.explain import explain
from cobblekey.cards.wording import translated_material
from cobblekey.coach import reviews
from cobblekey.core.state import State, View
from cobblekey.games import from_record
from cobblekey.server.api.dependencies import services_of
from cobblekey.server.api.responses import reply
from cobblekey.server.api.schemas import Body, Draft, Steps, Trial
from cobblekey.server.language import language_of
from cobblekey.server.workers.task_pool import TaskPool
from cobblekey.tables.errors import Refusal

router = APIRouter(prefix="/practice")


class Scene(Body):
    record: dict[str, Any]
    moves: Steps = Field(default_factory=list)
    seat: int | None = None

    def states(self) -> list[State]:
        return list(accumulate(self.moves, State.play, initial=from_record(self.record)))

    def view(self) -> View:
        return self.states()[-1].view(self.seat)


class SceneDraft(Scene, Draft):
    pass


class SceneTrial(Scene, Trial):
    pass


@router.post("")
def look(body: Scene) -> Response:
    """A seat's view once the moves are made."""
    return reply({"view": body.view().to_json()})


@router.post("/guide")
def guide(body: SceneDraft) -> Response:
    view = body.view()
    return reply(view.rules.guide(view.observation, body.draft))


@router.post("/judge")
async def judge(request: Request, body: Scene) -> Response:
    """The moves as one turn, beside the best that could have been played."""
    workshop: TaskPool = services_of(request).task_pool
    if not body.moves:
        raise Refusal("take_back_nothing")
    states = await run_in_threadpool(body.states)
    return reply(asdict(await workshop.run(reviews.judge, states)))


@router.post("/cards")
def cards(request: Request, body: Scene) -> Response:
    material = translated_material(body.view().rules.material(), language_of(request))
    return reply({"actions": action_cards(material)})


@router.post("/trace")
def trace(body: SceneTrial) -> Response:
    return reply(explain(body.view().rules.material(), body.action, body.cards))
