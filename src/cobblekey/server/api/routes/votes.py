"""Routes for what every person at a table must agree to."""

from functools import partial

from fastapi import APIRouter

from cobblekey.server.api.auth import AtWholeTable
from cobblekey.server.api.schemas import Body
from cobblekey.tables import votes
from cobblekey.tables.messages import TableBody

router = APIRouter(prefix="/tables/{code}")


class Vote(Body):
    agree: bool


class AtVersion(Body):
    version: int


@router.post("/stop")
async def vote_to_stop(access: AtWholeTable, body: Vote, legal: bool = True) -> TableBody:
    """Vote to stop, or take the vote back. The game stops when every person agrees."""
    table, caller = access
    seat = caller.own_seat()
    after = await table.change(lambda snapshot: votes.vote_to_stop(snapshot, seat, body.agree))
    return await table.body(after, caller, legal)


@router.post("/stop/decline")
async def decline_stop(access: AtWholeTable, legal: bool = True) -> TableBody:
    """Say no to stopping. Every vote to stop ends, and the log says who declined."""
    table, caller = access
    seat = caller.own_seat()
    after = await table.change(lambda snapshot: votes.decline_stop(snapshot, seat))
    return await table.body(after, caller, legal)


@router.post("/take-back")
async def ask_take_back(access: AtWholeTable, body: AtVersion, legal: bool = True) -> TableBody:
    """Ask to play one's last turn again. It is undone when every person agrees."""
    table, caller = access
    seat = caller.own_seat()
    after = await table.change(partial(votes.ask_take_back, seat=seat, version=body.version))
    return await table.body(after, caller, legal)


@router.post("/take-back/answer")
async def answer_take_back(access: AtWholeTable, body: Vote, legal: bool = True) -> TableBody:
    """Agree to a take-back, or end the request."""
    table, caller = access
    seat = caller.own_seat()
    after = await table.change(partial(votes.answer_take_back, seat=seat, agree=body.agree))
    return await table.body(after, caller, legal)
