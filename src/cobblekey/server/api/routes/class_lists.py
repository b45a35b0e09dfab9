"""The teacher's routes for adding a whole list of pupils."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter
from pydantic import Field

from cobblekey.server.api.auth import AsTeacher
from cobblekey.server.api.dependencies import Language, ServicesDep
from cobblekey.server.api.schemas import Body, Name
from cobblekey.server.classes import roster, teacher
from cobblekey.server.classes.class_list.preview import ListPreview, ListSource, preview
from cobblekey.server.classes.dashboard import Dashboard
from cobblekey.service.schemas import Word

MAX_PASTED = 200_000

router = APIRouter(prefix="/classes/{code}")


class PupilList(Body):
    """Pasted ``text``, or a file's ``content`` in base64."""

    text: Annotated[str, Field(max_length=MAX_PASTED)] = ""
    content: str | None = None
    name: Annotated[str, Field(max_length=255)] = ""
    sheet: Word | None = None
    surname_first: bool | None = None


class NewPupils(Body):
    names: Annotated[list[Name], Field(min_length=1, max_length=roster.MAX_PUPILS)]


@router.post("/list")
async def preview_list(
    room: AsTeacher, body: PupilList, services: ServicesDep, language: Language
) -> ListPreview:
    """Suggest a nickname for each pupil on a list. Nothing is stored."""
    source = ListSource(body.text, body.content, body.name, body.sheet, body.surname_first)
    in_class = [pupil.name for pupil in room.state.pupils.values()]
    job = partial(preview, source, in_class, roster.MAX_PUPILS, language)
    return await services.task_pool.run(job, "class list")


@router.post("/pupils")
async def add_pupils(room: AsTeacher, body: NewPupils) -> Dashboard:
    """Add pupils by nickname, all or none. They come in with a slip, or by being readmitted."""
    await roster.enrol(room, body.names)
    return await teacher.read_dashboard(room)
