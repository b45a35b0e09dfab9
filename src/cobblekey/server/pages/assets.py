"""Scripts, styles, the catalogue and the favicon. A browser revalidates each before every use."""

import hashlib
import json
import mimetypes
from functools import cache
from pathlib import Path

from fastapi import APIRouter, Request, Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from cobblekey import art
from cobblekey.core.messages import catalogue
from cobblekey.server.language import VARY, language_names, language_of

STATIC = Path(__file__).parents[2] / "client"

# Only the server uses the rules and PDFs, which are the longest part of the catalogue.
_SERVER_ONLY = ("rulebook.", "sheet.")

# Python reads media types from the Windows registry, which often calls a script plain text.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")

router = APIRouter()


class RevalidatedFiles(StaticFiles):
    """Adds ``no-cache``. Without it a browser may go on using old scripts after an upgrade."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers["Cache-Control"] = "no-cache"
        return response


def etag_response(request: Request, content: bytes, media_type: str) -> Response:
    """Generated content with its hash as the ETag, or a 304 if the browser has it already."""
    etag = f'"{hashlib.sha256(content).hexdigest()[:24]}"'
    headers = {"ETag": f"W/{etag}", "Cache-Control": "no-cache"}
    if etag in request.headers.get("if-none-match", ""):
        return Response(status_code=304, headers=headers)
    return Response(content, media_type=media_type, headers=headers)


@router.get("/words.js")
def catalogue_module(request: Request) -> Response:
    response = etag_response(request, _catalogue_script(language_of(request)), "text/javascript")
    response.headers["Vary"] = VARY
    return response


@router.get("/favicon.svg")
@router.get("/favicon.ico")
def favicon(request: Request) -> Response:
    return etag_response(request, str(art.stored("logo")).encode(), "image/svg+xml")


@cache
def _catalogue_script(language: str) -> bytes:
    return f"export default {catalogue_json(language)};".encode()


def catalogue_json(language: str) -> str:
    """What ``words.js`` exports."""
    messages = {
        key: message
        for key, message in catalogue(language).items()
        if not key.startswith(_SERVER_ONLY)
    }
    return json.dumps({"language": language, "languages": language_names(), "messages": messages})
