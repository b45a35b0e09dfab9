"""The JSON of Cobble's view, log and guide. A cell is named like ``1,-2``."""

from typing import Literal, NotRequired

from typing_extensions import TypeAliasType, TypedDict

from cobblekey.cards.deck import DeckJson
from cobblekey.cards.json_types import (
    AcceptEntry,
    CardOptions,
    CardsGuide,
    CardsPrivateJson,
    CardsPublicJson,
    ChallengeFields,
    DrawEntry,
    PassEntry,
    RunJson,
    TakeBackEntry,
)
from cobblekey.core.json_types import ViewJson


class CobbleOptions(CardOptions):
    asterisk_returns: bool


class RunLocation(TypedDict):
    """The cell of a run's Action Card, and the cells of its Number Cards in reading order."""

    at: str
    cells: list[str]


class CobbleRun(RunJson, RunLocation):
    """A run on the table."""


class CobbleCheckedRun(CobbleRun):
    solved: bool


class CobblePlay(TypedDict):
    """A lay or a replace. ``places`` maps each cell to the card put there."""

    places: dict[str, str]
    cards: list[str]
    points: int
    runs: list[CobbleRun]


class CobblePendingPlay(CobblePlay):
    """A play that is open to challenge."""

    seat: int


# Log entries. A NotRequired field is a secret, which only some seats get.


class CobblePlayEntry(CobblePlay):
    """``stands`` repeats a play once it can no longer be challenged."""

    seat: int
    verb: Literal["lay", "replace", "stands"]


class CobbleChallengeEntry(ChallengeFields):
    runs: list[CobbleCheckedRun]


class ExchangeEntry(TypedDict):
    """``gave`` and ``took`` name piles, and the card given went below ``under`` others.

    ``cards`` is the card given and the card taken.
    """

    seat: int
    verb: Literal["exchange"]
    gave: str
    took: str
    under: int
    cards: NotRequired[list[str]]


class TakeAsteriskEntry(TypedDict):
    seat: int
    verb: Literal["take_asterisk"]
    cards: list[str]


class RedealEntry(TypedDict):
    """Nobody could kick off, so the cards were dealt again."""

    seat: None
    verb: Literal["redeal"]


CobbleLogEntry = TypeAliasType(
    "CobbleLogEntry",
    CobblePlayEntry
    | DrawEntry
    | ExchangeEntry
    | PassEntry
    | AcceptEntry
    | CobbleChallengeEntry
    | TakeBackEntry
    | TakeAsteriskEntry
    | RedealEntry,
)


class CobblePublicJson(CardsPublicJson):
    """``table`` maps each cell to its card.

    The game ends when ``idle`` reaches ``idle_limit``, which is None before the kickoff.
    """

    pending: CobblePendingPlay | None
    table: dict[str, str]
    runs: list[CobbleRun]
    idle_limit: int | None


class CobbleView(ViewJson, CobblePublicJson, CardsPrivateJson):
    """One seat's view of Cobble the Code. Socket updates leave out ``material``."""

    game: Literal["cobble"]
    options: CobbleOptions
    material: NotRequired[DeckJson]
    log: list[CobbleLogEntry]


class CobbleGuide(CardsGuide):
    """Places are cells. ``others`` lists the legal moves that place no card."""

    runs: list[CobbleRun]
    others: list[str]
