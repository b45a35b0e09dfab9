"""A pupil's routes: joining a class, finding out what to do, and answering."""

from fastapi import APIRouter, Request
from typing_extensions import TypedDict

from cobblekey.learning.puzzles.posing import PosedPuzzleJson, PuzzleVerdictJson
from cobblekey.server.api.auth import AsPupil, AsVisitor, bearer, wrong_guess
from cobblekey.server.api.dependencies import ServicesDep
from cobblekey.server.api.schemas import Body, Key, Name
from cobblekey.server.classes import assignments, pupil_status, roster
from cobblekey.server.classes.pupil_status import PupilStatus
from cobblekey.service.schemas import Notation, Word
from cobblekey.tables.errors import Forbidden
from cobblekey.tables.names import name_order
from cobblekey.tables.tokens import TokenRequest

router = APIRouter(prefix="/classes/{code}")


class Arrival(Body):
    """One of: a new nickname, a pupil picked from those readmitted, or a slip's code."""

    name: Name | None = None
    pupil: int | None = None
    slip: Word | None = None


class TaskAnswer(Body):
    task: int
    item: int
    answer: Notation | None


class SetPuzzleAnswer(Body):
    answer: Notation | None


class ReadmittedPupil(TypedDict):
    pupil: int
    name: str


class ClassSummary(TypedDict):
    name: str
    locked: bool
    readmitted: list[ReadmittedPupil]
    has_slips: bool


class PupilName(TypedDict):
    name: str


class PupilToken(TypedDict):
    token: str


class AnswerTaken(TypedDict):
    """It is empty, so that nobody can tell a neighbour what was right."""


@router.get("")
async def read_class(room: AsVisitor) -> ClassSummary:
    """What anyone with the code sees. It names only pupils whom the teacher is readmitting."""
    state = room.state
    readmitted: list[ReadmittedPupil] = [
        {"pupil": number, "name": pupil.name}
        for number, pupil in state.pupils.items()
        if pupil.claimable
    ]
    return {
        "name": state.name,
        "locked": state.locked,
        "readmitted": sorted(readmitted, key=lambda one: name_order(one["name"])),
        "has_slips": any(pupil.slip_hash for pupil in state.pupils.values()),
    }


@router.post("/join")
async def join_class(
    request: Request, room: AsVisitor, body: Arrival, idempotency_key: Key = None
) -> PupilToken:
    arrival = roster.Arrival(body.name, body.pupil, body.slip, bearer(request))
    token = await roster.join(room, arrival, TokenRequest(idempotency_key, body.model_dump_json()))
    if token is None:
        raise await wrong_guess(request, Forbidden("slip_wrong"))
    return {"token": token}


@router.get("/me")
async def check_in(access: AsPupil) -> PupilStatus:
    """The pupil's task or table. Asking is what marks a pupil as here, and seats a latecomer."""
    return await pupil_status.check_in(access.room, access.pupil)


@router.get("/me/name")
async def read_name(access: AsPupil) -> PupilName:
    """Whose token this is. Asking does not mark them as here."""
    return {"name": roster.member(access.room.state, access.pupil).name}


@router.post("/me/sign-out")
async def sign_out(access: AsPupil) -> PupilName:
    """End this token. The pupil comes back with their slip, or when they are readmitted."""
    name = roster.member(access.room.state, access.pupil).name
    await roster.sign_out(access.room, access.pupil)
    return {"name": name}


@router.post("/answers")
async def answer_item(access: AsPupil, body: TaskAnswer, services: ServicesDep) -> AnswerTaken:
    """Answer one item of the task: a check-up's verdicts, a quiz choice's index or a puzzle's."""
    room, pupil = access
    await assignments.answer(services, room, pupil, body.task, body.item, body.answer)
    return {}


@router.get("/work/{task}/puzzles/{item}")
async def read_set_puzzle(
    access: AsPupil, task: int, item: int, services: ServicesDep
) -> PosedPuzzleJson:
    """A set puzzle, without its answers."""
    return await assignments.pose_puzzle(services, access.room, access.pupil, task, item)


@router.post("/work/{task}/puzzles/{item}")
async def answer_set_puzzle(
    access: AsPupil, task: int, item: int, body: SetPuzzleAnswer, services: ServicesDep
) -> PuzzleVerdictJson:
    """Record an answer, and then give the verdict. A null answer gives up."""
    room, pupil = access
    return await assignments.answer_puzzle(services, room, pupil, task, item, body.answer)
