"""The pages of a class. They hold none of its data, which the browser fetches with a token."""

from fastapi import APIRouter, Request, Response

from cobblekey.learning.concepts import CONCEPTS
from cobblekey.learning.course.units import units
from cobblekey.learning.lesson_plans import LIMITS, PLAN_GAMES
from cobblekey.server.pages.rendering import render
from cobblekey.tables.codes import page_code

TABS = {
    "lesson": "",
    "plans": "/plans",
    "homework": "/homework",
    "report": "/report",
    "groups": "/groups",
    "cards": "/cards",
    "club": "/club",
}
"""The teacher's pages for a class, in order, each with the end of its address."""

router = APIRouter()


def render_tab(
    request: Request, code: str, name: str, under: str | None = None, **facts: object
) -> Response:
    """Its template is ``class_NAME.html``, which extends ``class_tab.html``.

    A page with no tab of its own is ``under`` another.
    """
    template, tab = f"class_{name}.html", under or name
    return render(request, template, code=page_code(code), class_tab=tab, class_tabs=TABS, **facts)


@router.get("/teach")
def classes(request: Request) -> Response:
    return render(request, "teach.html")


@router.get("/teach/{code}")
def dashboard(request: Request, code: str) -> Response:
    return render_tab(request, code, "lesson", concepts=CONCEPTS, units=units())


@router.get("/teach/{code}/plans")
def plans(request: Request, code: str) -> Response:
    return render_tab(request, code, "plans", units=units(), games=PLAN_GAMES, limits=LIMITS)


@router.get("/teach/{code}/starter")
def starter(request: Request, code: str) -> Response:
    return render(
        request, "class_starter.html", script="classes/plans/starter", code=page_code(code)
    )


@router.get("/teach/{code}/homework")
def homework(request: Request, code: str) -> Response:
    return render_tab(request, code, "homework", units=units())


@router.get("/teach/{code}/report")
def report(request: Request, code: str) -> Response:
    return render_tab(request, code, "report")


@router.get("/teach/{code}/pupils")
def pupil_pages(request: Request, code: str) -> Response:
    return render_tab(request, code, "pupils", under="report")


@router.get("/teach/{code}/groups")
def groups(request: Request, code: str) -> Response:
    return render_tab(request, code, "groups", units=units())


@router.get("/teach/{code}/club")
def club(request: Request, code: str) -> Response:
    return render_tab(request, code, "club")


@router.get("/c/{code}")
def pupil(request: Request, code: str) -> Response:
    return render(request, "pupil.html", code=page_code(code))
