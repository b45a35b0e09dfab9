"""Who is in a class: pupils joining and coming back, and the teacher's changes to the list."""

from collections.abc import Sequence
from typing import NamedTuple

from typing_extensions import TypedDict

from cobblekey.server.classes import rounds
from cobblekey.server.classes.classroom import Classroom
from cobblekey.server.classes.events import (
    PupilEnrolled,
    PupilRemoved,
    PupilRenamed,
    PupilsReadmitted,
    SlipIssued,
)
from cobblekey.server.classes.state import ClassState, Pupil
from cobblekey.tables.codes import new_code, read_code
from cobblekey.tables.errors import Conflict, Forbidden, NotFound, Refusal
from cobblekey.tables.names import name_key, name_order
from cobblekey.tables.tokens import TokenRequest, digest

MAX_PUPILS = 200
PUPIL = "pupil"


class Arrival(NamedTuple):
    """One of: a new nickname, a pupil picked from those readmitted, or a slip's code."""

    name: str | None = None
    pupil: int | None = None
    slip: str | None = None
    held_token: str | None = None
    """The token that the device has, or last had."""


class Slip(TypedDict):
    name: str
    slip: str


async def join(room: Classroom, arrival: Arrival, request: TokenRequest) -> str | None:
    """The pupil's token. None for a slip that is nobody's."""
    async with room.lock:
        pupils = room.state.pupils
        number = next((n for n, pupil in pupils.items() if request.repeats(pupil.receipt)), None)
        if number is None:
            identity = _identify(room, arrival, request.receipt.key_hash)
            if identity is None:
                return None
            number, name = identity
            await room.record(
                {
                    "type": "admit",
                    "pupil": number,
                    "name": name,
                    "token_hash": request.token_hash(PUPIL),
                    "receipt": list(request.receipt),
                }
            )
            await rounds.reconcile_tables(room)
        room.mark_present(number)
        receipt = room.state.pupils[number].receipt
        assert receipt is not None
        return request.token(receipt, PUPIL)


async def sign_out(room: Classroom, pupil: int) -> None:
    """End a pupil's token, because someone else now has their device."""
    async with room.lock:
        token_hash = member(room.state, pupil).token_hash
        await room.record({"type": "sign_out", "pupil": pupil})
        if room.is_present(pupil):
            room.left_while_here.add(token_hash)
        room.mark_absent(pupil)
        await rounds.reconcile_tables(room)


async def enrol(room: Classroom, names: Sequence[str]) -> None:
    """Add all of these pupils, or none."""
    async with room.lock:
        state = room.state
        if len(state.pupils) + len(names) > MAX_PUPILS:
            raise Conflict("class_full", limit=MAX_PUPILS)
        in_class = {name_key(pupil.name) for pupil in state.pupils.values()}
        keys = [name_key(name) for name in names]
        for name, key in zip(names, keys, strict=True):
            if key in in_class:
                raise Conflict("name_in_class", name=name)
            if keys.count(key) > 1:
                raise Conflict("name_twice", name=name)
        numbered = enumerate(names, state.event_count)
        await room.record(
            *(PupilEnrolled(type="enrol", pupil=n, name=name) for n, name in numbered)
        )


async def issue_slips(room: Classroom, chosen: Sequence[int] | None) -> list[Slip]:
    """A personal code for each pupil chosen, or with None for all. It ends their older one."""
    async with room.lock:
        pupils = room.state.pupils
        numbers = pupils if chosen is None else {_known(room.state, pupil) for pupil in chosen}
        in_order = sorted(numbers, key=lambda number: name_order(pupils[number].name))
        slips = {number: new_code() for number in in_order}
        await room.record(
            *(SlipIssued(type="slip", pupil=n, slip_hash=digest(slips[n])) for n in slips)
        )
        return [{"name": pupils[number].name, "slip": slip} for number, slip in slips.items()]


def readmit(room: Classroom, pupil: int | None, confirm: bool) -> PupilsReadmitted:
    """Let one pupil, or with None all who are not here, come back by picking their name."""
    if pupil is None:
        pupils = [number for number in room.state.pupils if not room.is_present(number)]
    else:
        pupils = [_known(room.state, pupil)]
    room.left_while_here.clear()
    return {"type": "readmit", "pupils": pupils, "claimable": True, "confirm": confirm}


def rename(state: ClassState, pupil: int, name: str) -> PupilRenamed:
    if _is_taken(state, name, own=_known(state, pupil)):
        raise Conflict("name_taken")
    return {"type": "rename", "pupil": pupil, "name": name}


def remove(state: ClassState, pupil: int) -> PupilRemoved:
    return {"type": "remove", "pupil": _known(state, pupil)}


def member(state: ClassState, pupil: int) -> Pupil:
    """For a pupil's own request. They may have been removed while it waited for the lock."""
    if pupil not in state.pupils:
        raise Forbidden("not_in_class")
    return state.pupils[pupil]


def _identify(room: Classroom, arrival: Arrival, device: str) -> tuple[int, str] | None:
    """The number and name of whoever is arriving. None for a slip that is nobody's."""
    state = room.state
    if arrival.slip is not None:
        return _slip_owner(state, arrival.slip)
    if arrival.pupil is not None:
        known = state.pupils.get(arrival.pupil)
        if known is None or not known.claimable:
            raise Conflict("name_claimed")
        if known.needs_confirming:
            room.claims.check(arrival.pupil, device)
        elif arrival.held_token and _is_classmates(room, arrival.held_token, arrival.pupil):
            raise Forbidden("device_in_class")
        return arrival.pupil, known.name
    if arrival.name is None:
        raise Refusal("name_empty")
    if state.locked:
        raise Forbidden("class_locked")
    if len(state.pupils) >= MAX_PUPILS:
        raise Conflict("class_full", limit=MAX_PUPILS)
    # A slip's code typed in the wrong box must not become a nickname for all to read.
    if owner := _slip_owner(state, arrival.name):
        return owner
    if _is_taken(state, arrival.name):
        raise Conflict("name_taken")
    # The event count only grows, so no number is used twice, even after a pupil is removed.
    return state.event_count, arrival.name


def _slip_owner(state: ClassState, typed: str) -> tuple[int, str] | None:
    hashed = digest(read_code(typed) or "")
    found = ((n, pupil.name) for n, pupil in state.pupils.items() if pupil.slip_hash == hashed)
    return next(found, None)


def _is_classmates(room: Classroom, token: str, pupil: int) -> bool:
    """Whether another pupil holds this token, or has just given it up to pick a second name."""
    return (
        room.state.pupil_with(token) not in (None, pupil) or digest(token) in room.left_while_here
    )


def _is_taken(state: ClassState, name: str, own: int | None = None) -> bool:
    others = (pupil for number, pupil in state.pupils.items() if number != own)
    return name_key(name) in (name_key(pupil.name) for pupil in others)


def _known(state: ClassState, pupil: int) -> int:
    if pupil not in state.pupils:
        raise NotFound("no_such_pupil")
    return pupil
