"""Who is in a class: pupils joining and coming back, and the teacher's changes to the list."""

from typing import NamedTuple

from typing_extensions import TypedDict

from cobblekey.server.classes import rounds
from cobblekey.server.classes.classroom import Classroom
from cobblekey.server.classes.events import PupilRemoved, PupilRenamed, PupilsReadmitted, SlipIssued
from cobblekey.server.classes.state import ClassState, Pupil
from cobblekey.tables.codes import new_code, read_code
from cobblekey.tables.errors import Conflict, Forbidden, NotFound, Refusal
from cobblekey.tables.tokens import TokenRequest, digest

MAX_PUPILS = 200
PUPIL = "pupil"


class Arrival(NamedTuple):
    """One of: a new nickname, a pupil picked from those readmitted, or a slip's code."""

    name: str | None = None
    pupil: int | None = None
    slip: str | None = None


class Slip(TypedDict):
    name: str
    slip: str


async def join(room: Classroom, arrival: Arrival, request: TokenRequest) -> str | None:
    """The pupil's token. None for a slip that is nobody's."""
    async with room.lock:
        pupils = room.state.pupils
        number = next((n for n, pupil in pupils.items() if request.repeats(pupil.receipt)), None)
        if number is None:
            identity = _identify(room.state, arrival)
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
        return request.token(room.state.pupils[number].receipt, PUPIL)


async def issue_slips(room: Classroom) -> list[Slip]:
    """A personal code for each pupil, good until the next are made."""
    async with room.lock:
        pupils = room.state.pupils
        slips = {number: new_code() for number in pupils}
        await room.record(
            *(SlipIssued(type="slip", pupil=n, slip_hash=digest(slips[n])) for n in slips)
        )
        return [{"name": pupils[number].name, "slip": slip} for number, slip in slips.items()]


def readmit(room: Classroom, pupil: int | None) -> PupilsReadmitted:
    """Let one pupil, or with None all who are not here, come back by picking their name."""
    if pupil is None:
        pupils = [number for number in room.state.pupils if not room.is_present(number)]
    else:
        pupils = [_known(room.state, pupil)]
    return {"type": "readmit", "pupils": pupils, "claimable": True}


def rename(state: ClassState, pupil: int, name: str) -> PupilRenamed:
    _check_name_free(state, name, own=_known(state, pupil))
    return {"type": "rename", "pupil": pupil, "name": name}


def remove(state: ClassState, pupil: int) -> PupilRemoved:
    return {"type": "remove", "pupil": _known(state, pupil)}


def member(state: ClassState, pupil: int) -> Pupil:
    """For a pupil's own request. They may have been removed while it waited for the lock."""
    if pupil not in state.pupils:
        raise Forbidden("not_in_class")
    return state.pupils[pupil]


def _identify(state: ClassState, arrival: Arrival) -> tuple[int, str] | None:
    """The number and name of whoever is arriving. None for a slip that is nobody's."""
    if arrival.slip is not None:
        hashed = digest(read_code(arrival.slip) or "")
        found = ((n, pupil.name) for n, pupil in state.pupils.items() if pupil.slip_hash == hashed)
        return next(found, None)
    if arrival.pupil is not None:
        known = state.pupils.get(arrival.pupil)
        if known is None or not known.claimable:
            raise Conflict("name_claimed")
        return arrival.pupil, known.name
    if arrival.name is None:
        raise Refusal("name_empty")
    if state.locked:
        raise Forbidden("class_locked")
    if len(state.pupils) >= MAX_PUPILS:
        raise Conflict("class_full", limit=MAX_PUPILS)
    _check_name_free(state, arrival.name)
    # The event count only grows, so no number is used twice, even after a pupil is removed.
    return state.event_count, arrival.name


def _check_name_free(state: ClassState, name: str, own: int | None = None) -> None:
    others = (pupil for number, pupil in state.pupils.items() if number != own)
    if any(pupil.name.casefold() == name.casefold() for pupil in others):
        raise Conflict("name_taken")


def _known(state: ClassState, pupil: int) -> int:
    if pupil not in state.pupils:
        raise NotFound("no_such_pupil")
    return pupil
