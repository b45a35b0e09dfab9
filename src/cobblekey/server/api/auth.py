"""Authentication: from a code and a token to a table or a class, and who the caller is there.

A wrong code counts toward the guess throttle, which slows every caller who has no valid token.
"""

from typing import Annotated, NamedTuple

from fastapi import Depends
from starlette.requests import HTTPConnection

from cobblekey.server.api.dependencies import services_of
from cobblekey.server.api.rate_limit import address_of
from cobblekey.server.classes.classroom import Classroom
from cobblekey.server.classes.table_access import caller_at, renew_names
from cobblekey.server.network import is_hosting_computer
from cobblekey.tables.codes import read_code
from cobblekey.tables.errors import Forbidden, NotFound, Refusal, TooManyRequests, Unauthorized
from cobblekey.tables.snapshot import Caller, TableSnapshot
from cobblekey.tables.table import Table
from cobblekey.tables.tokens import digest


class TableAccess(NamedTuple):
    table: Table
    caller: Caller


class PupilAccess(NamedTuple):
    room: Classroom
    pupil: int


def bearer(connection: HTTPConnection) -> str | None:
    header = connection.headers.get("authorization", "")
    scheme, _, token = header.partition(" ")
    # Another scheme is a proxy's password prompt, which a browser adds to every request.
    return token.strip() if scheme.lower() == "bearer" else None


async def authenticate(
    connection: HTTPConnection, typed_code: str, token: str | None, ticket: str | None = None
) -> TableAccess:
    """Without a token the caller is a spectator. A seat's ticket also opens a private table."""
    code = read_code(typed_code)
    table = await services_of(connection).tables.find(code) if code else None
    if table is None:
        raise await wrong_guess(connection, NotFound("no_such_table"))
    # The exception handler needs the table's deck, to name its cards in the reader's language.
    connection.state.table = table
    room = await class_of(connection, table)
    caller = identify(room, table.current, token)
    if caller and not caller.is_spectator:
        if room:
            await renew_names(room.state, table)
        return TableAccess(table, caller)
    if ticket and table.current.seat_for(ticket) is not None:
        return TableAccess(table, Caller())
    if table.current.metadata.settings.private:
        raise await wrong_guess(connection, NotFound("no_such_table"))
    await _throttle(connection)
    if caller is None:
        raise Unauthorized("token_wrong")
    return TableAccess(table, caller)


async def class_of(connection: HTTPConnection, table: Table) -> Classroom | None:
    code = table.current.metadata.settings.classroom
    return await services_of(connection).classes.find(code) if code else None


def identify(room: Classroom | None, snapshot: TableSnapshot, token: str | None) -> Caller | None:
    """None for a wrong token. ``room`` is the table's class, if it has one."""
    return caller_at(room.state, snapshot, token) if room else snapshot.identify(token)


async def table_access(connection: HTTPConnection, code: str) -> TableAccess:
    return await authenticate(connection, code, bearer(connection))


async def whole_table_access(connection: HTTPConnection, code: str) -> TableAccess:
    """For a route whose answer holds the table's deck, which may be large."""
    access = await table_access(connection, code)
    await services_of(connection).large_json.wait_to_send(access.table)
    return access


async def find_class(connection: HTTPConnection, typed_code: str) -> Classroom | None:
    code = read_code(typed_code)
    return await services_of(connection).classes.find(code) if code else None


async def visitor_access(connection: HTTPConnection, code: str) -> Classroom:
    if (room := await find_class(connection, code)) is None:
        raise await wrong_guess(connection, NotFound("no_such_class"))
    await _throttle(connection)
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
    await _throttle(connection)
    return TooManyRequests("too_many_guesses") if too_many else refusal


async def _throttle(connection: HTTPConnection) -> None:
    await services_of(connection).guesses.wait_turn(address_of(connection))


AtTable = Annotated[TableAccess, Depends(table_access)]
AtWholeTable = Annotated[TableAccess, Depends(whole_table_access)]
AsVisitor = Annotated[Classroom, Depends(visitor_access)]
AsTeacher = Annotated[Classroom, Depends(teacher_access)]
AsPupil = Annotated[PupilAccess, Depends(pupil_access)]
