"""Everything that a browser is sent besides the API: pages, scripts, styles, fonts and messages."""

from fastapi import FastAPI

from cobblekey.server.pages import (
    assets,
    classes,
    coach,
    course,
    decks,
    fonts,
    games,
    invent,
    learning,
    printing,
    writing,
)
from cobblekey.server.pages.not_found import with_not_found_page


def install(app: FastAPI) -> None:
    """Add the pages to an app. An unknown address outside ``/api`` gets the 404 page."""
    for router in (
        games.router,
        coach.router,
        course.router,
        classes.router,
        decks.router,
        writing.router,
        invent.router,
        learning.router,
        printing.router,
        assets.router,
        fonts.router,
    ):
        app.include_router(router, include_in_schema=False)
    app.mount("/static", assets.RevalidatedFiles(directory=assets.STATIC))
    app.router.default = with_not_found_page(app.router.default)
