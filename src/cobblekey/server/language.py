"""The language that a browser asks for."""

import re
from collections.abc import Sequence

from starlette.requests import HTTPConnection

from cobblekey.core.messages import DEFAULT_LANGUAGE, languages

_WISH = re.compile(r"([a-z]+)[a-z0-9-]*\s*(?:;\s*q=([01](?:\.[0-9]*)?))?")


def language_of(request: HTTPConnection) -> str:
    return best_language(request.headers.get("accept-language", ""), languages())


def best_language(header: str, spoken: Sequence[str]) -> str:
    """The most wanted language of an ``Accept-Language`` header among ``spoken``, or English."""
    wishes = (_WISH.fullmatch(wish.strip()) for wish in header[:1000].lower().split(","))
    weighted = [(wish[1], float(wish[2] or 1)) for wish in wishes if wish and wish[1] in spoken]
    language, weight = max(weighted, key=lambda wish: wish[1], default=("", 0))
    return language if weight else DEFAULT_LANGUAGE
