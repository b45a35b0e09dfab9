"""The club: a season's standings for each game, and the results of games played on paper."""

from collections.abc import Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from typing_extensions import TypedDict

from cobblekey.core import validate
from cobblekey.core.errors import BadSetup
from cobblekey.games import GAMES
from cobblekey.server.classes import rounds
from cobblekey.server.classes.classroom import Classroom
from cobblekey.server.classes.events import SeatResult
from cobblekey.server.classes.seasons import PaperGame, Totals, is_false_start
from cobblekey.server.classes.standings import PupilStanding
from cobblekey.server.classes.state import ClassState
from cobblekey.tables.errors import NotFound, Refusal

PAGE = 10


class Score(NamedTuple):
    """A player who is not in the class has no ``pupil``."""

    pupil: int | None
    score: int


class ClubPupil(TypedDict):
    pupil: int
    name: str


class SeasonStanding(PupilStanding):
    """Pupils who are level share a ``place``."""

    place: int


class Club(TypedDict):
    """One ``season``, counted from 0. ``seasons`` says when each began, in Unix time.

    ``paper_games`` is one of ``pages``, the newest first.
    """

    pupils: list[ClubPupil]
    seasons: list[float | None]
    season: int
    standings: dict[str, list[SeasonStanding]]
    paper_games: list[PaperGame]
    pages: int


def club(state: ClassState, number: int | None = None, page: int = 0) -> Club:
    """The season with this number, or else the current one."""
    seasons = state.seasons.all
    number = len(seasons) - 1 if number is None else number
    if not 0 <= number < len(seasons):
        raise NotFound("no_such_season")
    season = seasons[number]
    newest_first = reversed(season.paper_games.values())
    return {
        "pupils": [{"pupil": pupil, "name": known.name} for pupil, known in state.pupils.items()],
        "seasons": [each.began for each in seasons],
        "season": number,
        "standings": {game: _ranked(state, season.totals.get(game, {})) for game in GAMES},
        "paper_games": list(islice(newest_first, page * PAGE, (page + 1) * PAGE)),
        "pages": -(-len(season.paper_games) // PAGE),
    }


async def read(room: Classroom, number: int | None, page: int) -> Club:
    async with room.lock:
        await rounds.reconcile_tables(room)
        return club(room.state, number, page)


async def enter_game(room: Classroom, game_id: str, game: str, scores: Sequence[Score]) -> Club:
    """The highest score wins, and a tie shares the win, as it does in every game."""
    counts = GAMES[validate.choice(game, "game", GAMES)].player_counts
    if len(scores) not in counts:
        raise BadSetup("player_count", game=game, found=str(len(scores)), counts=list(counts))
    best = max(score for _, score in scores)
    seats = [SeatResult(pupil=pupil, score=score, won=score == best) for pupil, score in scores]
    pupils = [pupil for pupil, _ in scores if pupil is not None]
    if not pupils:
        raise Refusal("club_no_pupil")
    if len(set(pupils)) < len(pupils):
        raise Refusal("club_pupil_twice")
    if is_false_start(seats):
        raise Refusal("club_no_score")
    async with room.lock:
        if any(pupil not in room.state.pupils for pupil in pupils):
            raise NotFound("no_such_pupil")
        await room.record({"type": "paper_game", "id": game_id, "game": game, "seats": seats})
        return club(room.state)


async def remove_game(room: Classroom, game_id: str) -> Club:
    async with room.lock:
        if game_id in room.state.seasons.season_of:
            await room.record({"type": "paper_game_removed", "id": game_id})
        return club(room.state)


async def start_season(room: Classroom) -> Club:
    """A season with no result yet goes on, so a second press changes nothing."""
    async with room.lock:
        await rounds.reconcile_tables(room)
        if not room.state.seasons.current.is_empty:
            await room.record({"type": "season"})
        return club(room.state)


def _ranked(state: ClassState, totals: Mapping[int, Totals]) -> list[SeasonStanding]:
    """Most wins first, then most points."""
    ranks = {
        pupil: (-own.wins, -own.points) for pupil, own in totals.items() if pupil in state.pupils
    }
    in_order = sorted(ranks.values())
    return [
        {
            "place": in_order.index(ranks[pupil]) + 1,
            "pupil": pupil,
            "games": totals[pupil].games,
            "wins": totals[pupil].wins,
            "points": totals[pupil].points,
        }
        for pupil in sorted(ranks, key=lambda pupil: (ranks[pupil], pupil))
    ]
