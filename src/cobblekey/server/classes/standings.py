"""The lesson's standings."""

from collections.abc import Iterator

from typing_extensions import TypedDict

from cobblekey.server.classes.events import SeatResult
from cobblekey.server.classes.seasons import is_false_start
from cobblekey.server.classes.state import ClassState


class PupilStanding(TypedDict):
    pupil: int
    games: int
    wins: int
    points: int


def standings(state: ClassState) -> list[PupilStanding]:
    """The latest lesson's finished games: most wins first, then most points."""
    rows: dict[int, PupilStanding] = {}
    for result in _results(state):
        pupil = result["pupil"]
        if pupil is not None and pupil in state.pupils:
            row = rows.setdefault(pupil, {"pupil": pupil, "games": 0, "wins": 0, "points": 0})
            row["games"] += 1
            row["wins"] += result["won"]
            row["points"] += result["score"]
    return sorted(rows.values(), key=lambda row: (-row["wins"], -row["points"]))


def _results(state: ClassState) -> Iterator[SeatResult]:
    for played in state.rounds_of(state.lesson):
        for table in played.results.values():
            if not is_false_start(table):
                yield from table
