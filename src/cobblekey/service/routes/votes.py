"""Routes for what every person at a table must agree to."""

from functools import partial

from cobblekey.service.access import TableAccess
from cobblekey.service.routing import Router
from cobblekey.service.schemas import RequestBody
from cobblekey.tables import votes
from cobblekey.tables.messages import TableBody

router = Router("/api/tables/{code}")


class Vote(RequestBody):
    agree: bool


class AtVersion(RequestBody):
    version: int


@router.post("/stop", sends_deck=True)
async def vote_to_stop(access: TableAccess, body: Vote, legal: bool = True) -> TableBody:
    """Vote to stop, or take the vote back. The game stops when every person agrees."""
    table, caller = access
    seat = caller.own_seat()
    after = await table.change(lambda snapshot: votes.vote_to_stop(snapshot, seat, body.agree))
    return await table.body(after, caller, legal)


@router.post("/stop/decline", sends_deck=True)
async def decline_stop(access: TableAccess, legal: bool = True) -> TableBody:
    """Say no to stopping. Every vote to stop ends, and the log says who declined."""
    table, caller = access
    seat = caller.own_seat()
    after = await table.change(lambda snapshot: votes.decline_stop(snapshot, seat))
    return await table.body(after, caller, legal)


@router.post("/take-back", sends_deck=True)
async def ask_take_back(access: TableAccess, body: AtVersion, legal: bool = True) -> TableBody:
    """Ask to play one's last turn again. It is undone when every person agrees."""
    table, caller = access
    seat = caller.own_seat()
    after = await table.change(partial(votes.ask_take_back, seat=seat, version=body.version))
    return await table.body(after, caller, legal)


@router.post("/take-back/answer", sends_deck=True)
async def answer_take_back(access: TableAccess, body: Vote, legal: bool = True) -> TableBody:
    """Agree to a take-back, or end the request."""
    table, caller = access
    seat = caller.own_seat()
    after = await table.change(partial(votes.answer_take_back, seat=seat, agree=body.agree))
    return await table.body(after, caller, legal)
