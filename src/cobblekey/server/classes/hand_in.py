"""Handing in a card, and the teacher's verdict. No other pupil sees it until it is approved."""

import time
from functools import partial

from typing_extensions import TypedDict

from cobblekey.printing.typesetter import one_line
from cobblekey.server.classes import roster
from cobblekey.server.classes.classroom import Classroom
from cobblekey.server.classes.handed_cards import (
    MAX_HAND_INS_A_DAY,
    CardStatus,
    CardText,
    HandedCard,
)
from cobblekey.server.classes.state import ClassState
from cobblekey.server.workers import invent_tasks
from cobblekey.server.workers.invent_tasks import InventedCard, InventedCheck
from cobblekey.server.workers.task_pool import TaskPool
from cobblekey.tables.errors import Conflict, NotFound, TooManyRequests

MAX_CARDS_EACH = 10
MAX_APPROVED = 200
MAX_REASON = 200
_DAY = 24 * 3600


class CardSummary(TypedDict):
    card: int
    version: int
    title: str
    status: CardStatus
    reason: str
    """Why the teacher sent it back, if they said."""


class WrittenCard(CardSummary):
    kind: str
    points: int
    code: str


class MyCards(TypedDict):
    pupil: int
    cards: list[WrittenCard]


class HandedIn(MyCards):
    card: int


class ListedCard(CardSummary):
    author: str


class HandedInList(TypedDict):
    cards: list[ListedCard]


class CardReview(ListedCard):
    check: InventedCheck


def summary(card: HandedCard) -> CardSummary:
    return {
        "card": card.number,
        "version": card.version,
        "title": card.text["title"],
        "status": card.status,
        "reason": card.reason,
    }


def written(card: HandedCard) -> WrittenCard:
    return {**summary(card), **card.text}


def my_cards(state: ClassState, pupil: int) -> MyCards:
    return {"pupil": pupil, "cards": [written(card) for card in state.handed.of(pupil)]}


def every_card(state: ClassState) -> HandedInList:
    return {"cards": [_listed(state, card) for card in state.handed.cards.values()]}


async def hand_in(
    pool: TaskPool, room: Classroom, pupil: int, typed: InventedCard, number: int | None
) -> HandedIn:
    """With a ``number``, it is new text for that card. Text that is in already changes nothing."""
    made = await pool.run(partial(invent_tasks.finish, typed), "invented card")
    text = CardText(
        kind=made["kind"], title=made["title"], code=made["code"], points=made["points"]
    )
    async with room.lock:
        roster.member(room.state, pupil)
        own = room.state.handed.of(pupil)
        if same := next((card for card in own if card.text == text), None):
            if same.status == "sent_back":
                raise Conflict("hand_in_unchanged")
            return {**my_cards(room.state, pupil), "card": same.number}
        _check_limits(room.state, pupil, number)
        number = room.state.event_count if number is None else number
        await room.record({"type": "hand_in", "card": number, "pupil": pupil, "text": text})
        return {**my_cards(room.state, pupil), "card": number}


async def discard(room: Classroom, pupil: int, number: int) -> MyCards:
    """A card that is gone already is no error, and nor does one that is another's say so."""
    async with room.lock:
        if any(card.number == number for card in room.state.handed.of(pupil)):
            await room.record({"type": "card_discarded", "card": number})
        return my_cards(room.state, pupil)


async def review(pool: TaskPool, state: ClassState, number: int, language: str) -> CardReview:
    card = _find(state, number)
    # The version is read before the wait, in which the pupil may hand in again.
    listed = _listed(state, card)
    typed = InventedCard(kind=card.text["kind"], title=card.text["title"], code=card.text["code"])
    check = await pool.run(partial(invent_tasks.check, typed, language), "invented card")
    return {**listed, "check": check}


async def judge(
    room: Classroom, number: int, version: int, approved: bool, reason: str
) -> HandedInList:
    """Sending back an approved card withdraws its approval."""
    reason = "" if approved else one_line(reason)
    async with room.lock:
        card = _find(room.state, number)
        if card.version != version:
            raise Conflict("hand_in_changed")
        if (card.status, card.reason) != ("approved" if approved else "sent_back", reason):
            if approved and len(room.state.handed.with_status("approved")) >= MAX_APPROVED:
                raise Conflict("class_deck_full", limit=MAX_APPROVED)
            await room.record(
                {"type": "card_judged", "card": number, "approved": approved, "reason": reason}
            )
        return every_card(room.state)


def _check_limits(state: ClassState, pupil: int, number: int | None) -> None:
    own = [card.number for card in state.handed.of(pupil)]
    if number is None and len(own) >= MAX_CARDS_EACH:
        raise Conflict("hand_in_too_many", limit=MAX_CARDS_EACH)
    if number is not None and number not in own:
        raise NotFound("hand_in_gone")
    times = state.handed.times[pupil]
    if len(times) == MAX_HAND_INS_A_DAY and time.time() - times[0] < _DAY:
        raise TooManyRequests("hand_in_too_often", limit=MAX_HAND_INS_A_DAY)


def _find(state: ClassState, number: int) -> HandedCard:
    if number not in state.handed.cards:
        raise NotFound("hand_in_gone")
    return state.handed.cards[number]


def _listed(state: ClassState, card: HandedCard) -> ListedCard:
    return {**summary(card), "author": state.pupils[card.pupil].name}
