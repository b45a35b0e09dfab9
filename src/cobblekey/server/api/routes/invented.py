"""Routes for a card that a child invents: trying it, handing it in, and the teacher's verdict."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter
from pydantic import Field

from cobblekey.cards.explain import TraceJson
from cobblekey.server.api.auth import AsPupil, AsTeacher
from cobblekey.server.api.dependencies import Language, ServicesDep
from cobblekey.server.api.schemas import Body
from cobblekey.server.classes import hand_in
from cobblekey.server.classes.hand_in import CardReview, HandedIn, HandedInList, MyCards
from cobblekey.server.workers import invent_tasks
from cobblekey.server.workers.invent_tasks import InventedCard, InventedCheck
from cobblekey.service.schemas import Steps, Word

router = APIRouter()


class TypedCard(Body):
    kind: Word
    title: str = ""
    code: str

    def typed(self) -> InventedCard:
        return {"kind": self.kind, "title": self.title, "code": self.code}


class TypedCardTrial(TypedCard):
    cards: Steps


class CardToHandIn(TypedCard):
    card: int | None = None


class CardVerdict(Body):
    version: int
    approved: bool
    reason: Annotated[str, Field(max_length=hand_in.MAX_REASON)] = ""


@router.post("/invented/check")
async def check_invented(
    body: TypedCard, services: ServicesDep, language: Language
) -> InventedCheck:
    """One card tidied, with its faults, its warnings and some runs that solve it."""
    job = partial(invent_tasks.check, body.typed(), language)
    return await services.task_pool.run(job, "invented card")


@router.post("/invented/trace")
async def trace_invented(body: TypedCardTrial, services: ServicesDep) -> TraceJson:
    """Run one card's code on some cards, line by line."""
    job = partial(invent_tasks.trace, body.typed(), body.cards)
    return await services.task_pool.run(job, "invented trace")


@router.get("/classes/{code}/my-cards")
async def read_my_cards(access: AsPupil) -> MyCards:
    return hand_in.my_cards(access.room.state, access.pupil)


@router.post("/classes/{code}/my-cards")
async def hand_in_card(access: AsPupil, body: CardToHandIn, services: ServicesDep) -> HandedIn:
    """Hand in a new card, or new text for the pupil's ``card``. It then waits for the teacher."""
    room, pupil = access
    return await hand_in.hand_in(services.task_pool, room, pupil, body.typed(), body.card)


@router.delete("/classes/{code}/my-cards/{card}")
async def discard_card(access: AsPupil, card: int) -> MyCards:
    return await hand_in.discard(access.room, access.pupil, card)


@router.get("/classes/{code}/handed-in")
async def list_handed_in(room: AsTeacher) -> HandedInList:
    return hand_in.every_card(room.state)


@router.get("/classes/{code}/handed-in/{card}")
async def review_card(
    room: AsTeacher, card: int, services: ServicesDep, language: Language
) -> CardReview:
    """A pupil's card with its code, its warnings and some runs that solve it."""
    return await hand_in.review(services.task_pool, room.state, card, language)


@router.post("/classes/{code}/handed-in/{card}")
async def judge_card(room: AsTeacher, card: int, body: CardVerdict) -> HandedInList:
    """Approve a card or send it back. It is refused if the card is no longer at ``version``."""
    return await hand_in.judge(room, card, body.version, body.approved, body.reason)
