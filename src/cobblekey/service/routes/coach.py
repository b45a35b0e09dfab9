"""Routes for reviews and tutorials."""

from dataclasses import field
from functools import partial
from typing import Annotated

from annotated_types import Ge, Le
from typing_extensions import TypedDict

from cobblekey.coach import reviews, tutorials
from cobblekey.coach.advice import ClueJson
from cobblekey.core import validate
from cobblekey.games import GAMES
from cobblekey.service.access import TableAccess
from cobblekey.service.host import Host
from cobblekey.service.routing import Router
from cobblekey.service.schemas import RequestBody, Steps
from cobblekey.tables import commands
from cobblekey.tables.metadata import HINT_STEPS

router = Router("/api")


class HintStep(RequestBody):
    step: Annotated[int, Ge(1), Le(HINT_STEPS)]
    draft: Steps = field(default_factory=list)


class TutorialTurn(RequestBody):
    moves: Steps


class ReviewPage(TypedDict):
    turns: list[reviews.TurnReviewJson]
    total: int


class TutorialJson(TypedDict):
    chapters: list[tutorials.ChapterJson]


class TutorialVerdictJson(TypedDict):
    met: bool


@router.post("/tables/{code}/hint")
async def hint(host: Host, access: TableAccess, body: HintStep) -> ClueJson:
    """One step of a hint for the seat to move. The table's log notes that one was taken.

    In Codinca the hint goes on from ``draft``, the moves of the turn that are not yet sent.
    """
    table, seat, asked = access.table, access.caller.own_seat(), access.table.current
    view = await table.compute(partial(commands.view_for_hint, asked, seat, body.step))
    advice = await host.shared.advice(asked, view, body.draft)
    await table.change(lambda snapshot: commands.note_hint(snapshot, seat, asked.decision))
    if advice.moves:
        await host.record_hint(table, asked, seat, advice.moves[0])
    return advice.clue_json(body.step)


@router.get("/tables/{code}/review")
async def review(host: Host, access: TableAccess, turn: int = 0) -> ReviewPage:
    """A finished game's review from one turn on. Ask again until it has given ``total`` turns."""
    turns, total = await host.shared.review(access.table.current, turn)
    return {"turns": [each.to_json() for each in turns], "total": total}


@router.get("/tutorials/{game}")
async def tutorial(host: Host, game: str) -> TutorialJson:
    """A game's tutorial, chapter by chapter."""
    job = partial(tutorials.chapters, validate.choice(game, "game", GAMES))
    return {"chapters": await host.executor.in_thread(job)}


@router.post("/tutorials/{game}/{chapter}")
async def judge_tutorial_turn(
    host: Host, game: str, chapter: str, body: TutorialTurn
) -> TutorialVerdictJson:
    """Whether some moves meet the goal of the chapter with this name."""
    job = partial(tutorials.meets_goal, validate.choice(game, "game", GAMES), chapter, body.moves)
    return {"met": await host.executor.in_thread(job)}
