"""A club's seasons: their events, and their part of a class's state."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from typing_extensions import TypedDict

from cobblekey.server.classes.events import SeatResult, TableFinished
from cobblekey.server.classes.parts import Part

if TYPE_CHECKING:
    from cobblekey.server.classes.state import ClassState


class SeasonStarted(TypedDict):
    type: Literal["season"]


class PaperGameEntered(TypedDict):
    """A new result, or a correction of the one with this ``id``, which stays in its season."""

    type: Literal["paper_game"]
    id: str
    game: str
    seats: list[SeatResult]


class PaperGameRemoved(TypedDict):
    type: Literal["paper_game_removed"]
    id: str


ClubEvent = SeasonStarted | PaperGameEntered | PaperGameRemoved


class PaperGame(TypedDict):
    """``at`` is when it was first entered, in Unix time."""

    id: str
    game: str
    at: float
    seats: list[SeatResult]


@dataclass
class Totals:
    games: int = 0
    wins: int = 0
    points: int = 0


@dataclass
class Season:
    began: float | None = None
    """None for a class's first season, until it has a result."""
    totals: dict[str, dict[int, Totals]] = field(default_factory=lambda: defaultdict(dict))
    """By game and pupil. They are kept up as results come, so reading them adds nothing up."""
    paper_games: dict[str, PaperGame] = field(default_factory=dict)
    """By id, the oldest first."""

    @property
    def is_empty(self) -> bool:
        return not any(self.totals.values())

    def count(self, game: str, seats: Sequence[SeatResult], times: Literal[1, -1]) -> None:
        for seat in seats:
            if (pupil := seat["pupil"]) is None:
                continue
            totals = self.totals[game].setdefault(pupil, Totals())
            totals.games += times
            totals.wins += times * seat["won"]
            totals.points += times * seat["score"]
            if totals.games == 0:
                del self.totals[game][pupil]


def is_false_start(seats: Sequence[SeatResult]) -> bool:
    """Whether a game was ended before anyone scored."""
    return all(seat["score"] == seat.get("starting_points", 0) for seat in seats)


class Seasons(Part[ClubEvent | TableFinished]):
    def __init__(self) -> None:
        self.all = [Season()]
        self.season_of: dict[str, Season] = {}
        """By the id of a paper game."""

    @property
    def current(self) -> Season:
        return self.all[-1]

    def apply(self, event: ClubEvent | TableFinished, at: float, state: "ClassState") -> None:
        self.current.began = self.current.began or at
        match event["type"]:
            case "season":
                self.all.append(Season(at))
            case "result":
                if not is_false_start(event["seats"]):
                    self.current.count(state.rounds[-1].plan["game"], event["seats"], 1)
            case "paper_game":
                self._enter(event, at)
            case "paper_game_removed":
                season = self.season_of.pop(event["id"])
                removed = season.paper_games.pop(event["id"])
                season.count(removed["game"], removed["seats"], -1)

    def _enter(self, event: PaperGameEntered, at: float) -> None:
        season = self.season_of.setdefault(event["id"], self.current)
        if mistaken := season.paper_games.get(event["id"]):
            season.count(mistaken["game"], mistaken["seats"], -1)
            at = mistaken["at"]
        season.count(event["game"], event["seats"], 1)
        season.paper_games[event["id"]] = PaperGame(
            id=event["id"], game=event["game"], at=at, seats=event["seats"]
        )
