"""Routes for hints, reviews and tutorials."""

import time
from dataclasses import asdict
from typing import Annotated

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import Field

from cobblekey.coach import hints, reviews, tutorials
from cobblekey.core import validate
from cobblekey.games import GAMES
from cobblekey.server.api.auth import authenticate, bearer
from cobblekey.server.api.dependencies import services_of
from cobblekey.server.api.responses import reply
from cobblekey.server.api.schemas import Body
from cobblekey.server.classes.attempts import record_attempt
from cobblekey.server.workers.task_pool import TaskPool
from cobblekey.tables import commands
from cobblekey.tables.errors import Conflict, Forbidden
from cobblekey.tables.snapshot import TableSnapshot

STEPS = 3
REVIEW_SECONDS = 0.3

router = APIRouter()


class HintStep(Body):
    step: Annotated[int, Field(ge=1, le=STEPS)]


@router.post("/tables/{code}/hint")
async def hint(request: Request, code: str, body: HintStep) -> Response:
    """One step of a hint for the seat to move. The table's log notes that one was taken."""
    workshop: TaskPool = services_of(request).task_pool
    table, caller = await authenticate(request, code, bearer(request))
    seat, asked = caller.own_seat(), table.current
    if not asked.metadata.settings.hints:
        raise Forbidden("hints_off")
    commands.check_deciding(asked, seat)
    view = await table.compute(lambda: commands.accepted_up_to(asked.state, seat)[-1].view(seat))
    advice = await workshop.run(hints.advise, view)

    def note(now: TableSnapshot) -> commands.PendingChange | None:
        if now.question != asked.question:
            raise Conflict("stale_version")
        return commands.hint_taken(now, seat)

    await table.change(note)
    await record_attempt(
        services_of(request).classes, table, asked, seat, advice.moves[0], hinted=True
    )
    clue = advice.clues[body.step - 1]
    sentences = [one._asdict() for one in clue.sentences]
    moves = advice.moves if body.step == STEPS else None
    return reply(clue._asdict() | {"sentences": sentences, "moves": moves})


@router.get("/tables/{code}/review")
async def review(request: Request, code: str, turn: int = 0) -> Response:
    """A finished game's review from one turn on. Ask again until it has given ``total`` turns."""
    workshop: TaskPool = services_of(request).task_pool
    table, _ = await authenticate(request, code, bearer(request))
    states = await table.past()
    spans = await run_in_threadpool(reviews.turns_of, states)
    judged, until = [], time.monotonic() + REVIEW_SECONDS
    for span in spans[validate.number(turn, "turn", 0, len(spans)) :]:
        async with workshop.low_priority:
            judged.append(asdict(await workshop.run(reviews.judge, states[span])))
        if time.monotonic() > until:
            break
    return reply({"turns": judged, "total": len(spans)})


@router.get("/tutorials/{game}")
def tutorial(game: str) -> Response:
    """A game's tutorial, chapter by chapter."""
    return reply({"chapters": tutorials.chapters(validate.choice(game, "game", GAMES))})
