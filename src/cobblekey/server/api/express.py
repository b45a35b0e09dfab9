"""A short way to the route for moves. FastAPI's own costs more than the move does."""

import re

from pydantic import ValidationError
from starlette.requests import Request
from starlette.types import ASGIApp, Receive, Scope, Send

from cobblekey.core.errors import CobblekeyError
from cobblekey.server.api.responses import refuse
from cobblekey.server.api.routes import moves
from cobblekey.server.api.schemas import SentMove

_PATH = re.compile(r"/api/tables/(\w+)/moves")
_LEGAL = {b"": True, b"legal=0": False}
_JSON = (b"content-type", b"application/json")


class Express:
    """It takes only requests in their usual form. Others go the long way to the same route."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        found = scope.get("method") == "POST" and _PATH.fullmatch(scope["path"])
        if not (found and scope["query_string"] in _LEGAL and _JSON in scope["headers"]):
            return await self._app(scope, receive, send)
        try:
            body = SentMove.model_validate_json(scope["body"])
        except ValidationError:
            return await self._app(scope, receive, send)
        request = Request(scope)
        try:
            answer = await moves.move(request, found[1], body, _LEGAL[scope["query_string"]])
        except CobblekeyError as error:
            answer = refuse(error, request)
        return await answer(scope, receive, send)
