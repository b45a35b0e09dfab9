"""Turns a template into a page in the reader's language."""

from functools import cache
from pathlib import Path

from fastapi import Request
from fastapi.responses import HTMLResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from cobblekey import art
from cobblekey.core.messages import say
from cobblekey.games import GAMES
from cobblekey.server.language import VARY, language_names, language_of, renew_choice
from cobblekey.server.optional_packages import missing_packages
from cobblekey.server.urls import url
from cobblekey.tables import codes, seats
from cobblekey.tables.names import MAX_NAME

TEMPLATES = Path(__file__).parent / "templates"


def render(
    request: Request, template: str, status: int = 200, /, **context: object
) -> HTMLResponse:
    page = _environment(language_of(request)).get_template(template).render(context)
    response = HTMLResponse(page, status, {"Cache-Control": "no-cache", "Vary": VARY})
    renew_choice(request, response)
    return response


@cache
def _environment(language: str) -> Environment:
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(
        language=language,
        language_names=language_names(),
        url=url,
        say=lambda key, /, **facts: say(key, facts, language),
        sprite=lambda: Markup(art.sprite()),
        icon=lambda name: _inline_svg(art.icon(name), "icon"),
        inline_svg=_inline_svg,
        artwork=art.stored,
        cover=lambda game: _inline_svg(art.cover(game, language), "cover"),
        emblem=lambda game: _inline_svg(art.emblem(game), "emblem"),
        games=GAMES,
        missing_packages=missing_packages(),
        max_name=MAX_NAME,
        code_length=codes.LENGTH,
        stand_in=seats.STAND_IN,
    )
    return environment


def _inline_svg(drawing: art.Drawing, css_class: str) -> Markup:
    """A drawing that needs no sprite. It is decorative, so screen readers skip it."""
    size = f'width="{drawing.width:g}" height="{drawing.height:g}"'
    opening = f'<svg class="{css_class}" aria-hidden="true" {size} '
    return Markup(str(drawing).replace("<svg ", opening, 1))
