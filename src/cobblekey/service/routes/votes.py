"""Routes for what every person at a table must agree to."""

from functools import partial
from typing import Protocol

from cobblekey.service.access import TableAccess
from cobblekey.service.routing import Router
from cobblekey.service.schemas import RequestBody
from cobblekey.tables import votes
from cobblekey.tables.commands import PendingChange
from cobblekey.tables.messages import TableBody
from cobblekey.tables.snapshot import TableSnapshot

router = Router("/api/tables/{code}")


class Vote(RequestBody):
    agree: bool


class AtVersion(RequestBody):
    version: int


@router.post("/stop", sends_deck=True)
async def vote_to_stop(access: TableAccess, body: Vote, legal: bool = True) -> TableBody:
    """Vote to stop, or take the vote back. The game stops when every person agrees."""
    return await _vote(access, partial(votes.vote_to_stop, agree=body.agree), legal)


@router.post("/stop/decline", sends_deck=True)
async def decline_stop(access: TableAccess, legal: bool = True) -> TableBody:
    """Say no to stopping. Every vote to stop ends, and the log says who declined."""
    return await _vote(access, votes.decline_stop, legal)


@router.post("/take-back", sends_deck=True)
async def ask_take_back(access: TableAccess, body: AtVersion, legal: bool = True) -> TableBody:
    """Ask to play one's last turn again. It is undone when every person agrees."""
    return await _vote(access, partial(votes.ask_take_back, version=body.version), legal)


@router.post("/take-back/answer", sends_deck=True)
async def answer_take_back(access: TableAccess, body: Vote, legal: bool = True) -> TableBody:
    """Agree to a take-back, or end the request."""
    return await _vote(access, partial(votes.answer_take_back, agree=body.agree), legal)


class _SeatCommand(Protocol):
    def __call__(self, snapshot: TableSnapshot, /, *, seat: int) -> PendingChange | None: ...


async def _vote(access: TableAccess, command: _SeatCommand, legal: bool) -> TableBody:
    """Run the command for the caller's own seat, and give the table as it then stands."""
    table, caller = access
    after = await table.change(partial(command, seat=caller.own_seat()))
    return await table.body(after, caller, legal)
