"""Scripts, styles, the catalogue and the favicon. A browser checks each again before every use."""

import hashlib
import json
from functools import cache
from pathlib import Path

from fastapi import APIRouter, Request, Response
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers
from starlette.responses import FileResponse
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from cobblekey import art
from cobblekey.core.messages import catalogue
from cobblekey.server.language import language_of

STATIC = Path(__file__).parents[2] / "client"

# Python asks the Windows registry for these, which often calls a script plain text.
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}

router = APIRouter()


def revalidated(asked: Headers, content: bytes, media_type: str | None) -> Response:
    """Content tagged by its hash: a file's date and size can both survive an upgrade."""
    tag = f'"{hashlib.sha256(content).hexdigest()[:24]}"'
    headers = {"ETag": f"W/{tag}", "Cache-Control": "no-cache"}
    if tag in asked.get("if-none-match", ""):
        return Response(status_code=304, headers=headers)
    return Response(content, media_type=media_type, headers=headers)


class StaticAssets(StaticFiles):
    def is_not_modified(self, response_headers: Headers, request_headers: Headers) -> bool:
        return False

    async def get_response(self, path: str, scope: Scope) -> Response:
        found = await super().get_response(path, scope)
        if not isinstance(found, FileResponse):
            return found
        file = Path(found.path)
        content = await run_in_threadpool(file.read_bytes)
        media_type = _MEDIA_TYPES.get(file.suffix, found.media_type)
        return revalidated(Headers(scope=scope), content, media_type)


@router.get("/words.js")
def words(request: Request) -> Response:
    response = revalidated(request.headers, _words(language_of(request)), _MEDIA_TYPES[".js"])
    response.headers["Vary"] = "Accept-Language"
    return response


@router.get("/favicon.svg")
@router.get("/favicon.ico")
def favicon(request: Request) -> Response:
    return revalidated(request.headers, str(art.stored("logo")).encode(), _MEDIA_TYPES[".svg"])


@cache
def _words(language: str) -> bytes:
    # The server words the rules, lessons and PDFs, which are the longest part of the catalogue.
    messages = {
        key: message
        for key, message in catalogue(language).items()
        if not key.startswith(("rulebook.", "lesson.", "sheet."))
    }
    return f"export default {json.dumps({'language': language, 'messages': messages})};".encode()
