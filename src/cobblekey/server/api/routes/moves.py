"""Routes for looking at a game and playing it."""

from collections.abc import Callable
from typing import TypeVar

from fastapi import APIRouter, Request, Response

from cobblekey.core import validate
from cobblekey.server.api.auth import authenticate, bearer
from cobblekey.server.api.moving import make_move
from cobblekey.server.api.responses import refuse, reply
from cobblekey.server.api.schemas import Draft, Reaction, SentMove, Vote, Wish
from cobblekey.server.json_text import to_text
from cobblekey.tables import outbound, votes
from cobblekey.tables.commands import PendingChange
from cobblekey.tables.errors import Conflict
from cobblekey.tables.presence import REACTIONS
from cobblekey.tables.snapshot import Caller, TableSnapshot
from cobblekey.tables.table import Table

T = TypeVar("T")

router = APIRouter(prefix="/tables/{code}")


@router.get("")
async def look(request: Request, code: str, legal: bool = True) -> Response:
    """The table as the caller may see it."""
    table, caller = await authenticate(request, code, bearer(request))
    return reply(await _body(table, table.current, caller, legal))


@router.post("/moves")
async def move(request: Request, code: str, body: SentMove, legal: bool = True) -> Response:
    """Make a move. It is stored before it is answered."""
    table, caller = await authenticate(request, code, bearer(request))
    try:
        after = await make_move(request, table, caller.own_seat(), body)
    except Conflict as conflict:
        return refuse(conflict, request, table=await _body(table, table.current, caller, legal))
    return reply(await _body(table, after, caller, legal))


@router.post("/guide")
async def guide(request: Request, code: str, body: Draft) -> Response:
    """Where a half-built play stands, and every step that can follow."""
    table, caller = await authenticate(request, code, bearer(request))
    seat, now = caller.own_seat(), table.current
    now.check_playing()
    return reply(await table.compute(lambda: outbound.guide(now, seat, body.draft)))


@router.post("/stop")
async def stop(request: Request, code: str, body: Vote, legal: bool = True) -> Response:
    """Vote to stop, or take the vote back. The game stops when every person agrees."""
    return await _vote(request, code, legal, votes.stop_vote, body.agree)


@router.post("/take-back")
async def take_back(request: Request, code: str, body: Wish, legal: bool = True) -> Response:
    """Ask to play one's last turn again. It is undone when every person agrees."""
    return await _vote(request, code, legal, votes.ask_take_back, body.version)


@router.post("/take-back/answer")
async def allow(request: Request, code: str, body: Vote, legal: bool = True) -> Response:
    """Agree to a take-back, or end the request."""
    return await _vote(request, code, legal, votes.answer_take_back, body.agree)


@router.post("/reactions")
async def react(request: Request, code: str, body: Reaction) -> Response:
    """Show everyone at the table one of a few fixed reactions."""
    table, caller = await authenticate(request, code, bearer(request))
    seat, reaction = caller.own_seat(), validate.choice(body.reaction, "reaction", REACTIONS)
    table.company.react(
        table.current, seat, in_teams=len(table.rules.teams()) < table.rules.players
    )
    table.broadcast(to_text({"type": "reaction", "seat": seat, "reaction": reaction}))
    return reply({"reaction": reaction})


async def _vote(
    request: Request,
    code: str,
    legal: bool,
    rule: Callable[[TableSnapshot, int, T], PendingChange | None],
    say: T,
) -> Response:
    table, caller = await authenticate(request, code, bearer(request))
    seat = caller.own_seat()
    after = await table.change(lambda now: rule(now, seat, say))
    return reply(await _body(table, after, caller, legal))


async def _body(table: Table, now: TableSnapshot, caller: Caller, legal: bool) -> str:
    moves = await table.compute(lambda: outbound.legal_moves(now, caller)) if legal else {}
    return table.teller.whole(now, caller, moves)
