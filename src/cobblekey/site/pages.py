"""Writes the server's own pages as files, once for each language."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from fastapi import Request, Response

from cobblekey.coach.tutorials import TUTORIALS
from cobblekey.core.messages import DEFAULT_LANGUAGE, languages
from cobblekey.learning import exercises, puzzles
from cobblekey.learning.course.units import units
from cobblekey.learning.misreadings import MISREADINGS
from cobblekey.server.pages import coach, course, games, learning, printing, rulebook, writing
from cobblekey.server.pages.rendering import SITE_PAGE, render
from cobblekey.server.urls import SitePage
from cobblekey.site.client_files import write_client_files
from cobblekey.site.layout import ASSETS

PageRoute = Callable[[Request], Response]

SERVER_ONLY = ("teach", "print", "decks")
"""Pages that others link to, and that only say how to get a server."""


def write_pages(folder: Path) -> None:
    write_client_files(folder)
    for language in languages():
        for path, route in page_routes(language).items():
            _write(folder, SitePage(path, language, ASSETS), route)
    # The addresses that are handed out name no language, so that each reader gets their own.
    for path in ("/", *(f"/course/{unit}" for unit in units())):
        _write(folder, SitePage(path, None, ASSETS), _template("choose_language.html"))


def page_routes(language: str) -> dict[str, PageRoute]:
    """What makes each page, by its path less any part that the site has in the query."""
    routes: dict[str, PageRoute] = {
        "/": games.home,
        "/new": games.new_table,
        "/t": partial(games.table, code=""),
        "/review": partial(coach.review, code="", language=language),
        "/learn": learning.course_map,
        "/cards": partial(learning.gallery, language=language),
        "/card": partial(learning.every_card, language=language),
        "/puzzles": learning.puzzle_index,
        "/puzzles/daily": _template("daily.html"),
        "/referee": printing.referee,
        "/missing": _template("missing.html"),
        "/server": _template("needs_server.html", wanted="friends"),
    }
    for name in SERVER_ONLY:
        routes[f"/{name}"] = _template("needs_server.html", wanted=name)
    for game in rulebook.outline()["pages"]:
        routes[f"/rules/{game}"] = partial(games.rules, game=game, language=language)
    for game in TUTORIALS:
        routes[f"/tutorial/{game}"] = partial(coach.tutorial, game=game, language=language)
    for unit in units():
        routes[f"/course/{unit}"] = partial(course.unit_page, unit=unit, language=language)
    for name in MISREADINGS:
        routes[f"/course/practice/{name}"] = partial(
            course.practice_page, misreading=name, language=language
        )
    for kind in puzzles.KINDS:
        routes[f"/puzzles/{kind}"] = partial(learning.puzzle_page, kind=kind)
    for kind in exercises.KINDS:
        routes[f"/puzzles/{kind}"] = partial(writing.exercise_page, kind=kind)
    return routes


def _template(name: str, **context: object) -> PageRoute:
    return lambda request: render(request, name, **context)


def _write(folder: Path, page: SitePage, route: PageRoute) -> None:
    headers = [(b"accept-language", (page.language or DEFAULT_LANGUAGE).encode())]
    response = route(Request({"type": "http", "headers": headers, SITE_PAGE: page}))
    file = folder / page.folder / "index.html"
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(response.body)
