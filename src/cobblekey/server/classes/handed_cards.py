"""The cards that pupils have handed in: their events, and their part of a class's state."""

from collections import defaultdict, deque
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Literal

from typing_extensions import TypedDict

from cobblekey.server.classes.events import PupilRemoved
from cobblekey.server.classes.parts import Part

if TYPE_CHECKING:
    from cobblekey.server.classes.state import ClassState

MAX_HAND_INS_A_DAY = 50

CardStatus = Literal["waiting", "approved", "sent_back"]


class CardText(TypedDict):
    kind: str
    title: str
    code: str
    points: int


class CardHandedIn(TypedDict):
    """A new card, or new text for one. Either way it waits for the teacher."""

    type: Literal["hand_in"]
    card: int
    pupil: int
    text: CardText


class CardJudged(TypedDict):
    type: Literal["card_judged"]
    card: int
    approved: bool
    reason: str


class CardDiscarded(TypedDict):
    type: Literal["card_discarded"]
    card: int


HandInEvent = CardHandedIn | CardJudged | CardDiscarded


@dataclass
class HandedCard:
    number: int
    pupil: int
    version: int
    """It changes with the text, so that a verdict names exactly what the teacher saw."""
    text: CardText
    status: CardStatus = "waiting"
    reason: str = ""


class HandedCards(Part[HandInEvent | PupilRemoved]):
    def __init__(self) -> None:
        self.cards: dict[int, HandedCard] = {}
        """By number, in the order that they were last handed in."""
        self.writers: dict[tuple[int, str], int] = {}
        """By number and code, the pupil of each card ever approved. A table may still hold it."""
        self.times: dict[int, deque[float]] = defaultdict(partial(deque, maxlen=MAX_HAND_INS_A_DAY))
        """By pupil, when they last handed in."""

    def of(self, pupil: int) -> list[HandedCard]:
        own = (card for card in self.cards.values() if card.pupil == pupil)
        return sorted(own, key=lambda card: card.number)

    def with_status(self, status: CardStatus) -> list[HandedCard]:
        return [card for card in self.cards.values() if card.status == status]

    def apply(self, event: HandInEvent | PupilRemoved, at: float, state: "ClassState") -> None:
        match event["type"]:
            case "hand_in":
                number, pupil = event["card"], event["pupil"]
                self.cards.pop(number, None)
                self.cards[number] = HandedCard(number, pupil, state.event_count, event["text"])
                self.times[pupil].append(at)
            case "card_judged":
                card = self.cards[event["card"]]
                card.status = "approved" if event["approved"] else "sent_back"
                card.reason = event["reason"]
                if event["approved"]:
                    self.writers[card.number, card.text["code"]] = card.pupil
            case "card_discarded":
                del self.cards[event["card"]]
            case "remove":
                for card in self.of(event["pupil"]):
                    del self.cards[card.number]
