"""The one way from a code and a token to a class."""

from fastapi import Request

from cobblekey.server.api.auth import bearer
from cobblekey.server.api.guessing import Guesses
from cobblekey.server.api.rate_limit import address_of
from cobblekey.server.classes.registry import ClassRegistry, Classroom
from cobblekey.tables.codes import read_code
from cobblekey.tables.errors import Forbidden, NotFound, Refusal, TooMany, Unidentified
from cobblekey.tables.tokens import digest


async def find_class(request: Request, typed: str) -> Classroom | None:
    school: ClassRegistry = request.app.state.school
    code = read_code(typed)
    return await school.find(code) if code else None


async def as_visitor(request: Request, typed: str) -> Classroom:
    if (room := await find_class(request, typed)) is None:
        raise await wrong_guess(request, NotFound("no_such_class"))
    await request.app.state.guesses.wait_turn(address_of(request))
    return room


async def as_teacher(request: Request, typed: str) -> Classroom:
    room, token = await find_class(request, typed), bearer(request)
    if room and token and digest(token) == room.register.key_hash:
        return room
    await as_visitor(request, typed)
    raise Forbidden("teacher_only")


async def as_pupil(request: Request, typed: str) -> tuple[Classroom, int]:
    room, token = await find_class(request, typed), bearer(request)
    if room and token and (pupil := room.register.pupil_with(token)) is not None:
        return room, pupil
    await as_visitor(request, typed)
    raise Unidentified("not_in_class")


async def wrong_guess(request: Request, refusal: Refusal) -> Refusal:
    guesses: Guesses = request.app.state.guesses
    too_many = guesses.miss(address_of(request))
    await guesses.wait_turn(address_of(request))
    return TooMany("too_many_guesses") if too_many else refusal
