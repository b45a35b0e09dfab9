"""The JSON that both card games share: parts of a view, a guide and the log."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from cobblekey.core.errors import RefusalJson


class CardOptions(TypedDict):
    referee: Literal["strict", "challenge"]
    challenge_penalty: int
    rounds: int
    level: int
    fair_start: bool


class PileCounts(TypedDict):
    """A count of Number Cards, Asterisks included, and one of Action Cards."""

    number: int
    action: int


class CardsPublicJson(TypedDict):
    """What everyone sees in either card game. ``held`` has the counts of each seat's hand.

    ``idle`` counts the turns in a row with no play, and ``gone`` lists the cards out of play.
    ``turns_left`` counts everyone's turns, this one included, if the rounds are limited.
    ``starting_points`` is the part of each seat's score that ``fair_start`` gave. It is empty
    without that option, and at a table for which no points are fitted.
    """

    phase: str
    held: list[PileCounts]
    piles: PileCounts
    idle: int
    gone: list[str]
    turns_left: int | None
    starting_points: list[int]


class CardsPrivateJson(TypedDict):
    """The seat's own cards. A spectator has none."""

    hand: list[str]


class RunJson(TypedDict):
    """An Action Card, the cards that it reads in order, and what they score together."""

    action: str
    cards: list[str]
    points: int


class CardsGuide(TypedDict):
    """The fields of both card games' guides.

    ``move`` and ``points`` are set once the draft has the right shape, and ``refusal`` says why
    it would be refused. ``shape`` maps each card left in the hand to the places where it may go
    next. Each place has the play's points if the card gives it the right shape, or else null.
    ``next`` is the same for steps that lead to a legal move, with points where they complete one.
    """

    move: str | None
    points: int
    refusal: RefusalJson | None
    next: dict[str, dict[str, int | None]]
    shape: dict[str, dict[str, int | None]]


# Log entries. A NotRequired field is a secret, which only some seats get.


class PassEntry(TypedDict):
    seat: int
    verb: Literal["pass"]


class AcceptEntry(TypedDict):
    seat: int
    verb: Literal["accept"]


class ChallengeFields(TypedDict):
    """``seat`` challenged a play by ``player``. ``right`` says that the play was correct."""

    seat: int
    verb: Literal["challenge"]
    player: int
    right: bool
    penalty: int
    refusal: RefusalJson | None


class TakeBackEntry(TypedDict):
    """A play lost a challenge, and its cards went back to the hand."""

    seat: int
    verb: Literal["take_back"]
    cards: list[str]


class DrawEntry(TypedDict):
    seat: int
    verb: Literal["draw"]
    numbers: int
    actions: int
    cards: NotRequired[list[str]]
