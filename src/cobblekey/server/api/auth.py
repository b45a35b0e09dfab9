"""Authentication: from a code and a token to a class, and who the caller is there.

A wrong code counts toward the guess throttle, which slows every caller who has no valid token.
"""

from typing import Annotated, NamedTuple

from fastapi import Depends
from starlette.requests import HTTPConnection

from cobblekey.server.api.dependencies import services_of
from cobblekey.server.api.rate_limit import address_of
from cobblekey.server.classes.classroom import Classroom
from cobblekey.server.network import is_hosting_computer
from cobblekey.tables.codes import read_code
from cobblekey.tables.errors import Forbidden, NotFound, Refusal, TooManyRequests, Unauthorized
from cobblekey.tables.tokens import digest


class PupilAccess(NamedTuple):
    room: Classroom
    pupil: int


def bearer(connection: HTTPConnection) -> str | None:
    header = connection.headers.get("authorization", "")
    scheme, _, token = header.partition(" ")
    # Another scheme is a proxy's password prompt, which a browser adds to every request.
    return token.strip() if scheme.lower() == "bearer" else None


async def find_class(connection: HTTPConnection, typed_code: str) -> Classroom | None:
    code = read_code(typed_code)
    return await services_of(connection).classes.find(code) if code else None


async def visitor_access(connection: HTTPConnection, code: str) -> Classroom:
    if (room := await find_class(connection, code)) is None:
        raise await wrong_guess(connection, NotFound("no_such_class"))
    await throttle(connection)
    return room


async def teacher_access(connection: HTTPConnection, code: str) -> Classroom:
    room, token = await find_class(connection, code), bearer(connection)
    if room and token and digest(token) == room.state.key_hash:
        return room
    await visitor_access(connection, code)
    raise Forbidden("teacher_only")


async def pupil_access(connection: HTTPConnection, code: str) -> PupilAccess:
    room, token = await find_class(connection, code), bearer(connection)
    if room and token and (pupil := room.state.pupil_with(token)) is not None:
        return PupilAccess(room, pupil)
    await visitor_access(connection, code)
    raise Unauthorized("not_in_class")


async def require_hosting_computer(connection: HTTPConnection) -> None:
    if not is_hosting_computer(connection, services_of(connection).settings):
        raise Forbidden("hosting_computer_only")


async def wrong_guess(connection: HTTPConnection, refusal: Refusal) -> Refusal:
    """Count a wrong code, and return the error to raise for it."""
    too_many = services_of(connection).guesses.miss(address_of(connection))
    await throttle(connection)
    return TooManyRequests("too_many_guesses") if too_many else refusal


async def throttle(connection: HTTPConnection) -> None:
    await services_of(connection).guesses.wait_turn(address_of(connection))


AsVisitor = Annotated[Classroom, Depends(visitor_access)]
AsTeacher = Annotated[Classroom, Depends(teacher_access)]
AsPupil = Annotated[PupilAccess, Depends(pupil_access)]
