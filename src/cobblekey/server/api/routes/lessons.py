"""The teacher's routes for a lesson: games, tasks and the report."""

import secrets
from itertools import cycle
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import Field

from cobblekey.art import action_cards
from cobblekey.bots import LEVELS
from cobblekey.cards.explain import explain
from cobblekey.cards.wording import translated_material
from cobblekey.core import validate
from cobblekey.decks import sheets
from cobblekey.games import GAMES
from cobblekey.learning import lessons, puzzles
from cobblekey.server.api.auth import teacher_access
from cobblekey.server.api.dependencies import limit_creation, services_of
from cobblekey.server.api.responses import reply
from cobblekey.server.api.routes.classes import enact
from cobblekey.server.api.routes.tables import check_options
from cobblekey.server.api.schemas import Body, Steps, Trial, Word
from cobblekey.server.classes import export, rounds
from cobblekey.server.classes.report import report
from cobblekey.server.classes.state import ClassState
from cobblekey.server.language import language_of
from cobblekey.tables.errors import Conflict, Refusal

PUZZLE_KINDS = ("solves", "asterisk", "solves", "best-play")
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

router = APIRouter(prefix="/classes/{code}")


class NewRound(Body):
    game: Word
    players: int
    options: dict[str, Any] = Field(default_factory=dict)
    concepts: Steps = Field(default_factory=list)
    minutes: Annotated[float, Field(gt=0, le=240)] | None = None
    help: Literal["guided", "read"] = "read"
    hints: bool = True
    bot: Word = "easy"
    by_standings: bool = False


class NewTask(Body):
    kind: Literal["quiz", "puzzles"]
    concepts: Steps = Field(default_factory=list)
    deck: dict[str, Any] | None = None
    count: Annotated[int, Field(ge=1, le=30)] = 8
    level: Annotated[int, Field(ge=1, le=3)] = 1


class Order(Body):
    order: Literal["pause", "resume", "end", "task_over", "lesson"]


@router.post("/round")
async def begin_round(request: Request, code: str, body: NewRound) -> Response:
    """Seat everyone who is here. Games still in play end first."""
    room = await teacher_access(request, code)
    await limit_creation(request)
    check_options(GAMES[validate.choice(body.game, "game", GAMES)], body.options)
    validate.choice(body.bot, "bot", LEVELS)
    order = body.model_dump(exclude={"concepts", "by_standings"})
    if body.concepts:
        order["options"]["deck"] = lessons.concept_deck(body.concepts)
    async with room.lock:
        await rounds.begin(room, order, body.by_standings)
        return await enact(room)


@router.post("/task")
async def set_task(request: Request, code: str, body: NewTask) -> Response:
    """Set everyone a quiz or some puzzles. Games in play are paused."""
    room = await teacher_access(request, code)
    deck = lessons.concept_deck(body.concepts) if body.concepts else body.deck
    if body.kind == "quiz":
        items = await services_of(request).task_pool.run(lessons.quiz, deck, secrets.randbits(64))
    else:
        topics = zip(range(body.count), cycle(PUZZLE_KINDS), cycle(body.concepts or [None]))
        items = [
            {"kind": kind, "topic": topic, "level": body.level}
            | {"seed": secrets.randbelow(puzzles.FRESH_SEEDS)}
            for _, kind, topic in topics
        ]
    if not items:
        raise Refusal("quiz_impossible")
    async with room.lock:
        return await enact(room, ("task", {"kind": body.kind, "items": items}))


@router.post("/orders")
async def give_order(request: Request, code: str, body: Order) -> Response:
    """Pause, resume or end every table, end the task, or begin a new lesson."""
    room = await teacher_access(request, code)
    async with room.lock:
        return await enact(room, (body.order, {}))


@router.get("/report")
async def read_report(request: Request, code: str, lesson: int | None = None) -> Response:
    """One lesson's report, counted from 0, or all lessons' together."""
    register = (await teacher_access(request, code)).state
    if lesson is not None and not 0 <= lesson < len(register.lessons):
        raise Conflict("no_such_lesson")
    return reply(report(register, lesson))


@router.get("/report.{form}")
async def export_report(request: Request, code: str, form: Literal["csv", "xlsx"]) -> Response:
    rows = export.rows((await teacher_access(request, code)).state, language_of(request))
    headers = {"Content-Disposition": f'attachment; filename="report.{form}"'}
    headers["Cache-Control"] = "no-store"
    if form == "csv":
        return Response(sheets.csv_bytes(rows), 200, headers, "text/csv")
    return Response(
        await run_in_threadpool(sheets.xlsx_bytes, {"Report": rows}), 200, headers, XLSX
    )


@router.get("/cards")
async def cards(request: Request, code: str) -> Response:
    """The cards that the report names."""
    material = _material((await teacher_access(request, code)).state)
    shown = translated_material(material, language_of(request))
    return reply({"actions": await run_in_threadpool(action_cards, shown)})


@router.post("/trace")
async def trace(request: Request, code: str, body: Trial) -> Response:
    material = _material((await teacher_access(request, code)).state)
    return reply(await run_in_threadpool(explain, material, body.action, body.cards))


def _material(register: ClassState) -> dict[str, Any]:
    return {"actions": [card | {"id": key} for key, card in register.cards.items()]}
