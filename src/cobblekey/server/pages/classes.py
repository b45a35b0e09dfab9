"""The pages of a class. They hold none of its data, which the browser fetches with a token."""

from fastapi import APIRouter, Request, Response

from cobblekey.learning.concepts import CONCEPTS
from cobblekey.learning.course.units import units
from cobblekey.server.pages.rendering import render

router = APIRouter()


@router.get("/teach")
def classes(request: Request) -> Response:
    return render(request, "teach.html")


@router.get("/teach/{code}")
def dashboard(request: Request, code: str) -> Response:
    return render(request, "class.html", code=code.upper(), concepts=CONCEPTS, units=units())


@router.get("/teach/{code}/report")
def report(request: Request, code: str) -> Response:
    return render(request, "class_report.html", code=code.upper())


@router.get("/c/{code}")
def pupil(request: Request, code: str) -> Response:
    return render(request, "pupil.html", code=code.upper())
