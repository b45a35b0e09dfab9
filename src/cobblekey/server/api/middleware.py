"""The checks and headers that apply to every HTTP request. ``app.py`` stacks them."""

from collections.abc import Mapping
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from cobblekey.server.api.dependencies import services_of
from cobblekey.server.api.responses import error_response
from cobblekey.server.api.schemas import MAX_BODY
from cobblekey.tables.errors import Forbidden, InternalError
from cobblekey.tables.logs import describe, log

SECURITY_HEADERS: Mapping[str, str] = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
        "form-action 'self'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def is_foreign_origin(connection: HTTPConnection) -> bool:
    """Whether a page of another site is asking. Programs send no origin."""
    origin = connection.headers.get("origin")
    if origin is None or origin == services_of(connection).settings.public_url:
        return False
    try:
        return urlsplit(origin.lower()).netloc != connection.headers["host"].lower()
    except (KeyError, ValueError):
        return True


class HttpMiddleware:
    """Plain ASGI, since ``BaseHTTPMiddleware`` cannot wrap ``receive``. Sockets pass through."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        handle = self.handle if scope["type"] == "http" else self.app
        await handle(scope, receive, send)

    async def handle(self, scope: Scope, receive: Receive, send: Send) -> None:
        raise NotImplementedError


class SecurityHeaders(HttpMiddleware):
    async def handle(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(SECURITY_HEADERS)
            await send(message)

        await self.app(scope, receive, send_with_headers)


class UnexpectedErrors(HttpMiddleware):
    """Answers a bug with a 500. Starlette's handler would log its text, which may quote a hand."""

    async def handle(self, scope: Scope, receive: Receive, send: Send) -> None:
        started = False

        async def send_and_track(message: Message) -> None:
            nonlocal started
            started = True
            await send(message)

        try:
            await self.app(scope, receive, send_and_track)
        except Exception as error:
            log.error("A request failed: %s", describe(error))
            if not started:
                response = error_response(InternalError("server_fault"), HTTPConnection(scope))
                await response(scope, receive, send)


class ClientTracker(HttpMiddleware):
    """Notes when another device first gets through, for the invitation's firewall advice."""

    async def handle(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("client") and scope.get("server"):
            network = services_of(HTTPConnection(scope)).network
            network.note_request(scope["client"][0], scope["server"][0])
        await self.app(scope, receive, send)


class OriginCheck(HttpMiddleware):
    """CSRF protection: a page of another site may change nothing."""

    async def handle(self, scope: Scope, receive: Receive, send: Send) -> None:
        connection = HTTPConnection(scope)
        if scope["method"] not in ("GET", "HEAD") and is_foreign_origin(connection):
            await error_response(Forbidden("foreign_origin"), connection)(scope, receive, send)
        else:
            await self.app(scope, receive, send)


class BodyLimit(HttpMiddleware):
    """Starlette's own limit answers in plain text, and every error of ours is JSON."""

    async def handle(self, scope: Scope, receive: Receive, send: Send) -> None:
        declared = int(HTTPConnection(scope).headers.get("content-length", 0))
        received = 0

        async def receive_within_limit() -> Message:
            nonlocal received
            if declared > MAX_BODY:
                raise HTTPException(413)
            message = await receive()
            received += len(message.get("body", b""))
            if received > MAX_BODY:
                raise HTTPException(413)
            return message

        await self.app(scope, receive_within_limit, send)
