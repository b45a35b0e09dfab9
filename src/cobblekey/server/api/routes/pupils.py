"""A pupil's routes: joining a class, finding out what to do, and answering."""

import random
import time
from typing import Annotated, Any

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import Field

from cobblekey.art import code_lines
from cobblekey.cards.deck import standard_deck
from cobblekey.core import validate
from cobblekey.core.move import MAX_NOTATION
from cobblekey.learning import lessons
from cobblekey.server.api.auth import (
    authenticate,
    find_class,
    pupil_access,
    visitor_access,
    wrong_guess,
)
from cobblekey.server.api.responses import reply
from cobblekey.server.api.routes import puzzles
from cobblekey.server.api.routes.classes import check_name_free
from cobblekey.server.api.schemas import Body, Key, Name, Word
from cobblekey.server.classes import attempts, rounds
from cobblekey.server.classes.registry import Classroom
from cobblekey.server.classes.state import Pupil, Task
from cobblekey.tables.codes import read_code
from cobblekey.tables.errors import Conflict, Forbidden, Refusal
from cobblekey.tables.tokens import Claim, digest

MAX_PUPILS = 200
PUPIL = "pupil"

router = APIRouter()


class Arrival(Body):
    """One of: a new nickname, a name picked from those readmitted, or a slip's code."""

    name: Name | None = None
    pupil: int | None = None
    slip: Word | None = None


class TaskAnswer(Body):
    task: int
    item: int
    answer: Annotated[str, Field(max_length=MAX_NOTATION)] | None


@router.get("/codes/{code}")
async def what_is(request: Request, code: str) -> Response:
    """The page for a typed code, whether it is a class's or a table's."""
    if await find_class(request, code):
        return reply({"path": f"/c/{(await visitor_access(request, code)).code}"})
    table, _ = await authenticate(request, code, None)
    return reply({"path": f"/t/{table.code}"})


@router.get("/classes/{code}")
async def doorway(request: Request, code: str) -> Response:
    """What anyone with the code sees. It names only pupils whom the teacher is readmitting."""
    register = (await visitor_access(request, code)).state
    names = [{"pupil": n, "name": one.name} for n, one in register.pupils.items() if one.claimable]
    return reply({"name": register.name, "locked": register.locked, "readmitted": names})


@router.post("/classes/{code}/join")
async def join(request: Request, code: str, body: Arrival, idempotency_key: Key = None) -> Response:
    room, claim = (
        await visitor_access(request, code),
        Claim(idempotency_key, body.model_dump_json()),
    )
    async with room.lock:
        pupils = room.state.pupils
        pupil = next((n for n, one in pupils.items() if claim.repeats(one.receipt)), None)
        if pupil is None and (admitted := _admitted(room, body)):
            pupil, name = admitted
            token_hash = digest(claim.token(claim.receipt, PUPIL))
            data = {"pupil": pupil, "name": name, "token_hash": token_hash}
            await room.record(("admit", data | {"receipt": list(claim.receipt)}))
            await rounds.reconcile_tables(room)
        if pupil is not None:
            room.seen[pupil] = time.monotonic()
            return reply({"token": claim.token(room.state.pupils[pupil].receipt, PUPIL)})
    raise await wrong_guess(request, Forbidden("slip_wrong"))


def _admitted(room: Classroom, body: Arrival) -> tuple[int, str] | None:
    """Who is arriving. None for a slip that is nobody's."""
    register = room.state
    if body.slip is not None:
        hashed = digest(read_code(body.slip) or "")
        found = ((n, one.name) for n, one in register.pupils.items() if one.slip_hash == hashed)
        return next(found, None)
    if body.pupil is not None:
        if not (known := register.pupils.get(body.pupil)) or not known.claimable:
            raise Conflict("name_claimed")
        return body.pupil, known.name
    if body.name is None:
        raise Refusal("name_empty")
    if register.locked:
        raise Forbidden("class_locked")
    if len(register.pupils) >= MAX_PUPILS:
        raise Conflict("class_full", limit=MAX_PUPILS)
    check_name_free(room, body.name)
    # No two pupils ever share a number, even after one is removed.
    return register.events, body.name


@router.get("/classes/{code}/me")
async def me(request: Request, code: str) -> Response:
    """The pupil's task or table. Asking is what marks a pupil as here, and seats a latecomer."""
    room, pupil = await pupil_access(request, code)
    async with room.lock:
        register, returning = room.state, not room.is_present(pupil)
        known = _still_in(room, pupil)
        room.seen[pupil] = time.monotonic()
        if known.claimable and returning:
            await room.record(("readmit", {"pupils": [pupil], "claimable": False}))
        await rounds.reconcile_tables(room)
        place = await rounds.place_of(room, pupil)
        now, table = register.round, None
        if place and now:
            table = {"code": place[0], "seat": place[1], "game": now.order["game"]}
            table["over"] = place[0] in now.results
        task = register.task and _task_for(register.task, pupil)
        return reply({"class": register.name, "name": known.name, "table": table, "task": task})


def _task_for(task: Task, pupil: int) -> dict[str, Any]:
    answers = task.answers.get(pupil, {})
    order = list(range(len(task.items)))
    shown = {"number": task.number, "kind": task.kind, "count": len(order), "done": len(answers)}
    if task.kind == "quiz":
        # Neighbours get the questions in different orders.
        random.Random(pupil).shuffle(order)
    number = next((at for at in order if at not in answers), None)
    if number is None:
        return shown | {"right": sum(answers.values()), "next": None}
    item = task.items[number]
    if task.kind == "quiz":
        card = item["card"]
        lines = code_lines(card["code"])
        item = {"kind": card["kind"], "lines": lines, "choices": item["choices"]}
    return shown | {"next": {"item": number, **item}}


@router.post("/classes/{code}/answers")
async def answer(request: Request, code: str, body: TaskAnswer) -> Response:
    """Answer one item of the task: a quiz choice's index, or a puzzle's answer."""
    room, pupil = await pupil_access(request, code)
    async with room.lock:
        task = room.state.task
        _still_in(room, pupil)
        if task is None or task.number != body.task:
            raise Conflict("task_over")
        item = task.items[validate.number(body.item, "item", 0, len(task.items) - 1)]
        if task.kind == "quiz" and body.item in task.answers.get(pupil, {}):
            return reply({})
        reading = await run_in_threadpool(_marked, task.kind, item, body.answer)
        facts = {"pupil": pupil, "source": task.kind, "occasion": f"{task.number}/{body.item}"}
        done = {"pupil": pupil, "item": body.item, "right": reading.right}
        await room.record(*attempts.tries(room, [reading], **facts), ("answer", done))
    return reply({})


def _marked(kind: str, item: dict[str, Any], answer: str | None) -> lessons.Reading:
    if kind == "quiz":
        picked = int(validate.choice(answer, "answer", [str(n) for n in range(lessons.CHOICES)]))
        return lessons.Reading(item["card"], item["choices"][picked], picked == item["answer"])
    puzzle = puzzles.made(item["kind"], item["seed"], item["level"], item["topic"])
    card = lessons.described(standard_deck().actions[puzzle.card or ""])
    run = puzzle.runs[0]["cards"] if puzzle.runs else ()
    return lessons.Reading(card, run, answer is not None and puzzle.is_right(answer))


def _still_in(room: Classroom, pupil: int) -> Pupil:
    if pupil not in room.state.pupils:
        raise Forbidden("not_in_class")
    return room.state.pupils[pupil]
