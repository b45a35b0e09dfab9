"""The teacher's routes for a class and its roll."""

import secrets

from fastapi import APIRouter, Request, Response

from cobblekey.server.api.auth import teacher_access, visitor_access
from cobblekey.server.api.dependencies import limit_creation, services_of
from cobblekey.server.api.responses import reply
from cobblekey.server.api.routes.invites import link_to
from cobblekey.server.api.schemas import Body, Join, Key
from cobblekey.server.classes import rounds
from cobblekey.server.classes.dashboard import dashboard
from cobblekey.server.classes.registry import TEACHER, ClassRegistry, Classroom, News
from cobblekey.server.network import is_hosting_computer
from cobblekey.tables.codes import new_code
from cobblekey.tables.errors import Conflict, Forbidden, NotFound
from cobblekey.tables.tokens import Claim, digest

router = APIRouter(prefix="/classes")


class Lock(Body):
    locked: bool


class Readmit(Body):
    pupil: int | None = None


@router.post("", status_code=201)
async def create(request: Request, body: Join, idempotency_key: Key = None) -> Response:
    """Make a class. Its key is the teacher's token."""
    school: ClassRegistry = services_of(request).classes
    await limit_creation(request)
    claim = Claim(idempotency_key, body.name)
    room = await school.create(body.name, claim)
    return reply({"code": room.code, "key": claim.token(room.state.receipt, TEACHER)}, 201)


@router.get("")
async def listed(request: Request) -> Response:
    """For the hosting computer: every class that it holds."""
    _check_hosting(request)
    return reply({"classes": await services_of(request).classes.store.listed()})


@router.post("/{code}/key")
async def new_key(request: Request, code: str) -> Response:
    """For the hosting computer: a new key for a class. The old one stops working."""
    _check_hosting(request)
    room, key = await visitor_access(request, code), secrets.token_urlsafe(24)
    async with room.lock:
        await enact(room, ("key", {"key_hash": digest(key)}))
    return reply({"code": room.code, "key": key})


@router.get("/{code}/dashboard")
async def look(request: Request, code: str) -> Response:
    room = await teacher_access(request, code)
    async with room.lock:
        return await enact(room)


@router.get("/{code}/invite")
async def invite(request: Request, code: str) -> Response:
    room = await teacher_access(request, code)
    return reply({"code": room.code} | await link_to(request, f"/c/{room.code}"))


@router.post("/{code}/lock")
async def lock(request: Request, code: str, body: Lock) -> Response:
    room = await teacher_access(request, code)
    async with room.lock:
        return await enact(room, ("lock", {"locked": body.locked}))


@router.post("/{code}/readmit")
async def readmit(request: Request, code: str, body: Readmit) -> Response:
    """Let one pupil, or all who are not here, come back by picking their name."""
    room = await teacher_access(request, code)
    async with room.lock:
        away = [pupil for pupil in room.state.pupils if not room.is_present(pupil)]
        pupils = away if body.pupil is None else [_known(room, body.pupil)]
        return await enact(room, ("readmit", {"pupils": pupils, "claimable": True}))


@router.post("/{code}/slips")
async def slips(request: Request, code: str) -> Response:
    """A personal code for each pupil, good until the next are made."""
    room = await teacher_access(request, code)
    async with room.lock:
        pupils = room.state.pupils
        made = {pupil: new_code() for pupil in pupils}
        await room.record(*(("slip", {"pupil": n, "slip_hash": digest(made[n])}) for n in made))
        return reply({"slips": [{"name": pupils[n].name, "slip": made[n]} for n in made]})


@router.post("/{code}/pupils/{pupil}/rename")
async def rename(request: Request, code: str, pupil: int, body: Join) -> Response:
    room = await teacher_access(request, code)
    async with room.lock:
        check_name_free(room, body.name, _known(room, pupil))
        return await enact(room, ("rename", {"pupil": pupil, "name": body.name}))


@router.post("/{code}/pupils/{pupil}/remove")
async def remove(request: Request, code: str, pupil: int) -> Response:
    room = await teacher_access(request, code)
    async with room.lock:
        return await enact(room, ("remove", {"pupil": _known(room, pupil)}))


@router.delete("/{code}")
async def erase(request: Request, code: str) -> Response:
    """Delete a class with its pupils, its games and its report."""
    room = await teacher_access(request, code)
    async with room.lock:
        await enact(room, ("end", {}))
        await services_of(request).classes.erase(room)
    return reply({"deleted": room.code})


async def enact(room: Classroom, *news: News) -> Response:
    """Record some events, bring the tables into line, and answer with the dashboard."""
    if news:
        await room.record(*news)
    await rounds.reconcile_tables(room)
    return reply(await dashboard(room))


def check_name_free(room: Classroom, name: str, own: int | None = None) -> None:
    others = (pupil for number, pupil in room.state.pupils.items() if number != own)
    if any(pupil.name.casefold() == name.casefold() for pupil in others):
        raise Conflict("name_taken")


def _known(room: Classroom, pupil: int) -> int:
    if pupil not in room.state.pupils:
        raise NotFound("no_such_pupil")
    return pupil


def _check_hosting(request: Request) -> None:
    if not is_hosting_computer(request, services_of(request).settings):
        raise Forbidden("hosting_computer_only")
