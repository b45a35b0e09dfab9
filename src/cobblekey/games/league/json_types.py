"""The JSON of League's view, log and guide."""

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


class LeagueCheckedRun(RunJson):
    solved: bool


class LeaguePlay(RunJson):
    """A solve. ``runs`` repeats its one run, so that both card games' plays have that field."""

    runs: list[RunJson]


class LeaguePendingPlay(LeaguePlay):
    """A solve that is open to challenge."""

    seat: int


# Log entries. A NotRequired field is a secret, which only some seats get.


class LeaguePlayEntry(LeaguePlay):
    """``stands`` repeats a solve once it can no longer be challenged."""

    seat: int
    verb: Literal["solve", "stands"]


class LeagueChallengeEntry(ChallengeFields):
    runs: list[LeagueCheckedRun]


class RefillEntry(TypedDict):
    """The Action Card ``action`` took the place of ``solved``."""

    seat: int
    verb: Literal["refill"]
    action: str
    solved: str


class GiveEntry(TypedDict):
    seat: int
    verb: Literal["give"]
    count: int
    to: int
    cards: NotRequired[list[str]]


class DiscardEntry(TypedDict):
    """The cards went to the bottom of the Number pile, below ``under`` others."""

    seat: int
    verb: Literal["discard"]
    count: int
    under: int
    cards: NotRequired[list[str]]


LeagueLogEntry = TypeAliasType(
    "LeagueLogEntry",
    LeaguePlayEntry
    | RefillEntry
    | DrawEntry
    | GiveEntry
    | DiscardEntry
    | PassEntry
    | AcceptEntry
    | LeagueChallengeEntry
    | TakeBackEntry,
)


class OfferJson(TypedDict):
    """The face-up Action Cards: each seat's own, and those that anyone may solve."""

    own: list[list[str]]
    community: list[str]


class LeaguePublicJson(CardsPublicJson, OfferJson):
    pending: LeaguePendingPlay | None


class LeagueView(ViewJson, LeaguePublicJson, CardsPrivateJson):
    """One seat's view of CODR League. Socket updates leave out ``material``."""

    game: Literal["league"]
    options: CardOptions
    material: NotRequired[DeckJson]
    log: list[LeagueLogEntry]


class LeagueGuide(CardsGuide):
    """Places are Action Cards. ``count`` is how many cards the seat must give or discard now."""

    count: int
