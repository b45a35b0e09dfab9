"""Routes for looking at a game and playing it."""

from collections.abc import Callable
from typing import TypeVar

from fastapi import APIRouter, Request, Response

from cobblekey.core import fields
from cobblekey.server.api.bodies import Draft, Reaction, SentMove, Vote, Wish
from cobblekey.server.api.door import bearer, enter
from cobblekey.server.api.moving import make_move
from cobblekey.server.api.replies import refuse, reply
from cobblekey.server.json_text import to_text
from cobblekey.server.refusals import Conflict
from cobblekey.server.tables import consent, outbound
from cobblekey.server.tables.company import REACTIONS
from cobblekey.server.tables.moment import Caller, Moment
from cobblekey.server.tables.referee import Ruling
from cobblekey.server.tables.table import Table

T = TypeVar("T")

router = APIRouter(prefix="/tables/{code}")


@router.get("")
async def look(request: Request, code: str, legal: bool = True) -> Response:
    """The table as the caller may see it."""
    table, caller = await enter(request, code, bearer(request))
    return reply(await _body(table, table.now, caller, legal))


@router.post("/moves")
async def move(request: Request, code: str, body: SentMove, legal: bool = True) -> Response:
    """Make a move. It is stored before it is answered."""
    table, caller = await enter(request, code, bearer(request))
    try:
        after = await make_move(request, table, caller.own_seat(), body)
    except Conflict as conflict:
        return refuse(conflict, request, table=await _body(table, table.now, caller, legal))
    return reply(await _body(table, after, caller, legal))


@router.post("/guide")
async def guide(request: Request, code: str, body: Draft) -> Response:
    """Where a half-built play stands, and every step that can follow."""
    table, caller = await enter(request, code, bearer(request))
    seat, now = caller.own_seat(), table.now
    now.check_playing()
    return reply(await table.compute(lambda: outbound.guide(now, seat, body.draft)))


@router.post("/stop")
async def stop(request: Request, code: str, body: Vote, legal: bool = True) -> Response:
    """Vote to stop, or take the vote back. The game stops when every person agrees."""
    return await _vote(request, code, legal, consent.stop_vote, body.agree)


@router.post("/take-back")
async def take_back(request: Request, code: str, body: Wish, legal: bool = True) -> Response:
    """Ask to play one's last turn again. It is undone when every person agrees."""
    return await _vote(request, code, legal, consent.ask_take_back, body.version)


@router.post("/take-back/answer")
async def allow(request: Request, code: str, body: Vote, legal: bool = True) -> Response:
    """Agree to a take-back, or end the request."""
    return await _vote(request, code, legal, consent.answer_take_back, body.agree)


@router.post("/reactions")
async def react(request: Request, code: str, body: Reaction) -> Response:
    """Show everyone at the table one of a few fixed reactions."""
    table, caller = await enter(request, code, bearer(request))
    seat, reaction = caller.own_seat(), fields.choice(body.reaction, "reaction", REACTIONS)
    table.company.react(table.now, seat, in_teams=len(table.rules.teams()) < table.rules.players)
    table.broadcast(to_text({"type": "reaction", "seat": seat, "reaction": reaction}))
    return reply({"reaction": reaction})


async def _vote(
    request: Request,
    code: str,
    legal: bool,
    rule: Callable[[Moment, int, T], Ruling | None],
    say: T,
) -> Response:
    table, caller = await enter(request, code, bearer(request))
    seat = caller.own_seat()
    after = await table.change(lambda now: rule(now, seat, say))
    return reply(await _body(table, after, caller, legal))


async def _body(table: Table, now: Moment, caller: Caller, legal: bool) -> str:
    moves = await table.compute(lambda: outbound.legal_moves(now, caller)) if legal else {}
    return table.teller.whole(now, caller, moves)
