"""The language of a request: the one chosen in the language menu, or else the browser's."""

import re
from collections.abc import Sequence

from starlette.requests import HTTPConnection
from starlette.responses import Response

from cobblekey.core.messages import DEFAULT_LANGUAGE, languages, say
from cobblekey.server.urls import url

COOKIE = "cobblekey_language"
COOKIE_SECONDS = 365 * 24 * 60 * 60
VARY = "Accept-Language, Cookie"
"""The ``Vary`` header of a response that may be cached and is worded by ``language_of``."""

_WISH = re.compile(r"([a-z]+)[a-z0-9-]*\s*(?:;\s*q=([01](?:\.[0-9]*)?))?")


def language_of(request: HTTPConnection) -> str:
    header = request.headers.get("accept-language", "")
    return _chosen_language(request) or best_language(header, languages())


def language_names() -> dict[str, str]:
    """Each language's name for itself, by its code."""
    return {code: say("site.language.name", language=code) for code in languages()}


def renew_choice(request: HTTPConnection, response: Response) -> None:
    """Sends the menu's cookie back. Safari keeps one that a script set for a week at most."""
    if chosen := _chosen_language(request):
        response.set_cookie(COOKIE, chosen, max_age=COOKIE_SECONDS, path=url("/"), samesite="lax")


def best_language(header: str, spoken: Sequence[str]) -> str:
    """The most wanted language of an ``Accept-Language`` header among ``spoken``, or English."""
    wishes = (_WISH.fullmatch(wish.strip()) for wish in header[:1000].lower().split(","))
    weighted = [(wish[1], float(wish[2] or 1)) for wish in wishes if wish and wish[1] in spoken]
    language, weight = max(weighted, key=lambda wish: wish[1], default=("", 0))
    return language if weight else DEFAULT_LANGUAGE


def _chosen_language(request: HTTPConnection) -> str | None:
    chosen = request.cookies.get(COOKIE)
    return chosen if chosen in languages() else None
