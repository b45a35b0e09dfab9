"""Each pupil's last few games, for their own page."""

from collections import defaultdict, deque
from functools import partial
from typing import TYPE_CHECKING

from typing_extensions import TypedDict

from cobblekey.server.classes.events import PupilRemoved, TableFinished
from cobblekey.server.classes.parts import Part
from cobblekey.server.classes.seasons import is_false_start

if TYPE_CHECKING:
    from cobblekey.server.classes.state import ClassState

GAMES_KEPT = 5


class OwnGame(TypedDict):
    """``at`` is when it ended, in Unix time."""

    code: str
    game: str
    seat: int
    score: int
    won: bool
    at: float


class RecentGames(Part[TableFinished | PupilRemoved]):
    def __init__(self) -> None:
        self._games: dict[int, deque[OwnGame]] = defaultdict(partial(deque, maxlen=GAMES_KEPT))

    def of(self, pupil: int) -> list[OwnGame]:
        """The newest first."""
        return list(self._games.get(pupil, ()))

    def apply(self, event: TableFinished | PupilRemoved, at: float, state: "ClassState") -> None:
        if event["type"] == "remove":
            self._games.pop(event["pupil"], None)
        elif not is_false_start(event["seats"]):
            for seat, result in enumerate(event["seats"]):
                if result["pupil"] is not None:
                    played = OwnGame(
                        code=event["code"],
                        game=state.rounds[-1].plan["game"],
                        seat=seat,
                        score=result["score"],
                        won=result["won"],
                        at=at,
                    )
                    self._games[result["pupil"]].appendleft(played)
