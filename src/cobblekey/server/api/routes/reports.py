"""The teacher's routes for a class's report."""

from typing import Literal

from fastapi import APIRouter, Response
from fastapi.concurrency import run_in_threadpool

from cobblekey.art import action_cards
from cobblekey.cards.explain import TraceJson, explain
from cobblekey.cards.translation import translated_material
from cobblekey.decks import sheets
from cobblekey.server.api.auth import AsTeacher
from cobblekey.server.api.dependencies import Language
from cobblekey.server.api.schemas import ActionCards, Trial
from cobblekey.server.classes import export
from cobblekey.server.classes.report import ClassReport, report, reported_cards

MEDIA_TYPES = {
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
_FILE = {"schema": {"type": "string", "format": "binary"}}

router = APIRouter(prefix="/classes/{code}")


@router.get("/report")
async def read_report(room: AsTeacher, lesson: int | None = None) -> ClassReport:
    """One lesson's report, counted from 0, or all lessons' together."""
    return report(room.state, lesson)


@router.get(
    "/report.{form}",
    response_class=Response,
    responses={200: {"content": dict.fromkeys(MEDIA_TYPES.values(), _FILE)}},
)
async def export_report(
    room: AsTeacher, form: Literal["csv", "xlsx"], language: Language
) -> Response:
    """A row for each lesson, pupil and concept."""
    rows = export.rows(room.state, language)
    if form == "csv":
        content = sheets.csv_bytes(rows)
    else:
        content = await run_in_threadpool(sheets.xlsx_bytes, {"Report": rows})
    disposition = f'attachment; filename="report.{form}"'
    headers = {"Content-Disposition": disposition, "Cache-Control": "no-store"}
    return Response(content, headers=headers, media_type=MEDIA_TYPES[form])


@router.get("/cards")
async def report_cards(room: AsTeacher, language: Language) -> ActionCards:
    """The cards that the report names."""
    material = translated_material(reported_cards(room.state), language)
    return {"actions": await run_in_threadpool(action_cards, material)}


@router.post("/trace")
async def report_trace(room: AsTeacher, body: Trial) -> TraceJson:
    """Run the code of a card that the report names."""
    return await run_in_threadpool(explain, reported_cards(room.state), body.action, body.cards)
