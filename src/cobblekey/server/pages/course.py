"""The pages of a unit of the course, and of the practice of a misreading."""

from fastapi import APIRouter, Request, Response

from cobblekey.core.messages import say
from cobblekey.learning.course.units import units
from cobblekey.learning.misreadings import MISREADINGS
from cobblekey.server.api.dependencies import Language
from cobblekey.server.pages.not_found import not_found
from cobblekey.server.pages.rendering import render
from cobblekey.service.tasks.course_tasks import describe_unit

router = APIRouter()


@router.get("/course/{unit}")
def unit_page(request: Request, unit: str, language: Language) -> Response:
    if unit not in units():
        return not_found(request)
    title = say(f"course.{unit}.title", {}, language)
    # Its steps are in the page, so that they can be read before the static site's Python starts.
    steps = describe_unit(unit)
    return render(request, "unit.html", script="course/main", title=title, unit=steps)


@router.get("/course/practice/{misreading}")
def practice_page(request: Request, misreading: str, language: Language) -> Response:
    if misreading not in MISREADINGS:
        return not_found(request)
    title = say(f"misreading.{misreading}.name", {}, language)
    return render(request, "unit.html", script="course/practice-page", title=title, code=misreading)
