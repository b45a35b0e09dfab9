"""The pages of the writing exercises: each is a puzzle with a link, or is set for a class."""

import random
import re
from functools import partial

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from cobblekey.learning import exercises
from cobblekey.learning.course.units import units
from cobblekey.server.pages.not_found import not_found
from cobblekey.server.pages.rendering import render
from cobblekey.server.urls import url
from cobblekey.tables.codes import page_code

router = APIRouter()

_NUMBER = re.compile(r"[0-9]{1,9}")


@router.get("/c/{code}/writing/{task}/{item}")
def set_exercise(request: Request, code: str, task: str, item: str) -> Response:
    if not (_NUMBER.fullmatch(task) and _NUMBER.fullmatch(item)):
        return not_found(request)
    params = {"code": page_code(code), "task": int(task), "item": int(item)}
    return render(request, "set_exercise.html", params=params)


def new_exercise(kind: str, request: Request) -> Response:
    """Redirects to an exercise with a seed, so that its address can be shared."""
    unit = _unit(request)
    if unit not in units():
        return not_found(request)
    seed = random.randrange(exercises.MAX_SEED)
    return RedirectResponse(url(f"/puzzles/{kind}/{seed}", unit=unit))


def exercise(kind: str, request: Request, seed: str) -> Response:
    """The seed is taken as text, so that a bad one gets the 404 page and not a JSON error."""
    unit = _unit(request)
    if unit not in units() or not _NUMBER.fullmatch(seed) or int(seed) > exercises.MAX_SEED:
        return not_found(request)
    return exercise_page(request, kind)


def exercise_page(request: Request, kind: str) -> Response:
    """It is the same for every exercise of a kind. Its script reads the rest of the address."""
    return render(request, "exercise.html", kind=kind, units=list(units()))


def _unit(request: Request) -> str:
    return request.query_params.get("unit", next(iter(units())))


# The kinds are spelt out, since any other belongs to the puzzles that are read.
for _kind in exercises.KINDS:
    router.add_api_route(f"/puzzles/{_kind}", partial(new_exercise, _kind))
    router.add_api_route(f"/puzzles/{_kind}/{{seed}}", partial(exercise, _kind))
