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
from cobblekey.server.api.middleware import PAGE_POLICY
from cobblekey.server.language import VARY, language_names, language_of, renew_choice
from cobblekey.server.optional_packages import missing_packages
from cobblekey.server.pages.rulebook import marked_up
from cobblekey.server.urls import SitePage, url
from cobblekey.tables import codes, seats
from cobblekey.tables.names import MAX_NAME

TEMPLATES = Path(__file__).parent / "templates"
SITE_PAGE = "cobblekey.site_page"
"""The key of a request's scope under which the static site's builder names the page it wants."""


def render(
    request: Request, template: str, status: int = 200, /, **context: object
) -> HTMLResponse:
    site_page: SitePage | None = request.scope.get(SITE_PAGE)
    environment = _environment(language_of(request))
    page = environment.get_template(template).render(context, **_surroundings(site_page))
    response = HTMLResponse(page, status, {"Cache-Control": "no-cache", "Vary": VARY})
    renew_choice(request, response)
    return response


def _surroundings(page: SitePage | None) -> dict[str, object]:
    """What templates are given that differs between the server and the static site."""
    if page is None:
        return {
            "is_site": False,
            "url": url,
            "sprite": lambda: Markup(art.sprite()),
            "weak_bots": "missing.numba" if "numba" in missing_packages() else None,
        }
    # A browser stores the whole site, so the sprite is not repeated in each page.
    sprite = Markup('<script src="{}"></script>').format(page.url("/static/sprite.js"))
    return {
        "is_site": True,
        "url": page.url,
        "sprite": lambda: sprite,
        "weak_bots": "no_server.bots",
        "translation": page.translation,
        "policy": PAGE_POLICY,
    }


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
        say=lambda key, /, **facts: say(key, facts, language),
        icon=lambda name: _inline_svg(art.icon(name), "icon"),
        marked_up=marked_up,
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
