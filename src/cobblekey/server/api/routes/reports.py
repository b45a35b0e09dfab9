"""The teacher's routes for a class's report."""

from functools import partial
from typing import Literal

from fastapi import APIRouter, Response

from cobblekey.cards.explain import TraceJson, explain
from cobblekey.decks import sheets
from cobblekey.server.api.auth import AsTeacher
from cobblekey.server.api.dependencies import Language, ServicesDep
from cobblekey.server.api.responses import FILE_SCHEMA, JsonResponse
from cobblekey.server.classes import export
from cobblekey.server.classes.pupil_pages import PupilPages, pupil_pages
from cobblekey.server.classes.report import ClassReport, report, reported_cards
from cobblekey.service.schemas import ActionCards, Trial

MEDIA_TYPES = {
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}

router = APIRouter(prefix="/classes/{code}")


@router.get("/report")
async def read_report(room: AsTeacher, lesson: int | None = None) -> ClassReport:
    """One lesson's report, counted from 0, or all lessons' together."""
    return await report(room.state, lesson)


@router.get(
    "/report.{form}",
    response_class=Response,
    responses={200: {"content": dict.fromkeys(MEDIA_TYPES.values(), FILE_SCHEMA)}},
)
async def export_report(
    room: AsTeacher,
    form: Literal["csv", "xlsx"],
    services: ServicesDep,
    language: Language,
    lesson: int | None = None,
    rows: Literal["concepts", "pupils"] = "concepts",
) -> Response:
    """A row for each lesson, pupil and concept, or one for each pupil."""
    if rows == "pupils":
        table = await export.pupil_rows(services, room, lesson, language)
    else:
        table = await export.concept_rows(room.state, lesson, language)
    write = sheets.csv_bytes if form == "csv" else partial(sheets.long_xlsx_bytes, "Report")
    content = await services.task_pool.run(partial(write, table), "report", room.code)
    disposition = f'attachment; filename="report.{form}"'
    headers = {"Content-Disposition": disposition, "Cache-Control": "no-store"}
    return Response(content, headers=headers, media_type=MEDIA_TYPES[form])


@router.get("/pupil-pages")
async def read_pupil_pages(
    room: AsTeacher, services: ServicesDep, pupil: int | None = None
) -> PupilPages:
    """What is printed for one pupil, or for each."""
    return await pupil_pages(services, room, pupil)


@router.get("/cards", response_model=ActionCards)
async def report_cards(room: AsTeacher, services: ServicesDep, language: Language) -> Response:
    """The cards that the report names."""
    material = reported_cards(room.state, language)
    return JsonResponse(await services.shared.drawn_cards(material, language, room.code))


@router.post("/trace")
async def report_trace(room: AsTeacher, body: Trial, services: ServicesDep) -> TraceJson:
    """Run the code of a card that the report names."""
    job = partial(explain, reported_cards(room.state), body.action, body.cards)
    return await services.table_runner(job, room.code)
