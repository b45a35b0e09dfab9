"""The teacher's routes for a class and its list of pupils."""

from fastapi import APIRouter, Depends, Request
from typing_extensions import TypedDict

from cobblekey.server.api.auth import AsTeacher, AsVisitor, require_hosting_computer
from cobblekey.server.api.dependencies import ServicesDep, limit_creation
from cobblekey.server.api.invitations import link_to
from cobblekey.server.api.schemas import Body, Key, Named
from cobblekey.server.classes import roster, teacher
from cobblekey.server.classes.dashboard import Dashboard
from cobblekey.server.classes.registry import ClassKey
from cobblekey.server.storage.class_store import ClassName
from cobblekey.service.schemas import Invitation
from cobblekey.tables.tokens import TokenRequest

router = APIRouter(prefix="/classes")


class Lock(Body):
    locked: bool


class Readmit(Body):
    pupil: int | None = None
    confirm: bool = False


class SlipChoice(Body):
    pupils: list[int] | None = None


class ClassList(TypedDict):
    classes: list[ClassName]


class Slips(TypedDict):
    slips: list[roster.Slip]


class DeletedClass(TypedDict):
    deleted: str


@router.post("", status_code=201, dependencies=[Depends(limit_creation)])
async def create_class(body: Named, services: ServicesDep, idempotency_key: Key = None) -> ClassKey:
    """Make a class. Its key is the teacher's token."""
    return await services.classes.create(body.name, TokenRequest(idempotency_key, body.name))


@router.get("", dependencies=[Depends(require_hosting_computer)])
async def list_classes(services: ServicesDep) -> ClassList:
    """For the hosting computer: every class that it holds."""
    return {"classes": await services.classes.names()}


@router.post("/{code}/key", dependencies=[Depends(require_hosting_computer)])
async def replace_key(room: AsVisitor) -> ClassKey:
    """For the hosting computer: a new key for a class. The old one stops working."""
    return await teacher.replace_key(room)


@router.get("/{code}/dashboard")
async def read_dashboard(room: AsTeacher) -> Dashboard:
    return await teacher.read_dashboard(room)


@router.get("/{code}/invite")
async def invite_to_class(request: Request, room: AsTeacher) -> Invitation:
    return {"code": room.code, **await link_to(request, f"/c/{room.code}")}


@router.post("/{code}/lock")
async def lock(room: AsTeacher, body: Lock) -> Dashboard:
    return await teacher.change(room, lambda: {"type": "lock", "locked": body.locked})


@router.post("/{code}/readmit")
async def readmit(room: AsTeacher, body: Readmit) -> Dashboard:
    """Let one pupil, or all who are not here, come back by picking their name."""
    return await teacher.change(room, lambda: roster.readmit(room, body.pupil, body.confirm))


@router.post("/{code}/pupils/{pupil}/claims/{number}")
async def accept_claim(room: AsTeacher, pupil: int, number: int) -> Dashboard:
    """Let in the device that shows this number, as this pupil."""
    room.claims.accept(pupil, number)
    return await teacher.read_dashboard(room)


@router.post("/{code}/slips")
async def issue_slips(room: AsTeacher, body: SlipChoice | None = None) -> Slips:
    """A personal code for each pupil, or for those chosen. It ends their older one."""
    return {"slips": await roster.issue_slips(room, body.pupils if body else None)}


@router.post("/{code}/pupils/{pupil}/rename")
async def rename_pupil(room: AsTeacher, pupil: int, body: Named) -> Dashboard:
    return await teacher.change(room, lambda: roster.rename(room.state, pupil, body.name))


@router.post("/{code}/pupils/{pupil}/remove")
async def remove_pupil(room: AsTeacher, pupil: int) -> Dashboard:
    return await teacher.change(room, lambda: roster.remove(room.state, pupil))


@router.delete("/{code}")
async def delete_class(room: AsTeacher, services: ServicesDep) -> DeletedClass:
    """Delete a class with its pupils, its games and its report."""
    await services.classes.erase(room)
    return {"deleted": room.code}
