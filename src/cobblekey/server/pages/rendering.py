"""Turns a template into a page in the reader's language."""

from functools import cache
from pathlib import Path
from typing import Any

from fastapi import Request
from fastapi.responses import HTMLResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from cobblekey import art
from cobblekey.core.messages import say
from cobblekey.server.pages.language import language_of

TEMPLATES = Path(__file__).parent.parent / "templates"


def render(request: Request, template: str, status: int = 200, /, **facts: Any) -> HTMLResponse:
    page = _environment(language_of(request)).get_template(template).render(facts)
    return HTMLResponse(page, status, {"Cache-Control": "no-cache", "Vary": "Accept-Language"})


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
        say=lambda key, /, **facts: say(key, facts, language),
        sprite=lambda: Markup(art.sprite()),
        icon=_icon,
    )
    return environment


def _icon(name: str) -> Markup:
    """Drawn in place, so that a page needs no sprite for its icons."""
    return Markup(str(art.icon(name)).replace("<svg ", '<svg class="icon" aria-hidden="true" ', 1))
