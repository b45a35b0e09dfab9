"""The checks and headers that apply to every HTTP request. ``app.py`` stacks them."""

import asyncio
from collections.abc import Mapping
from contextlib import ExitStack
from urllib.parse import urlsplit

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from cobblekey.server.api import bodies
from cobblekey.server.api.capacity import LARGE_BODY
from cobblekey.server.api.dependencies import services_of
from cobblekey.server.api.rate_limit import address_of
from cobblekey.server.api.responses import error_response
from cobblekey.server.errors import Unavailable
from cobblekey.server.workers.budget import Budget, charging
from cobblekey.service.body_shape import check_shape
from cobblekey.tables.errors import Forbidden, InternalError, Refusal
from cobblekey.tables.logs import describe, log

PAGE_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'"
)
"""The part of the content security policy that a page can state for itself, in a meta tag."""

SECURITY_HEADERS: Mapping[str, str] = {
    "Content-Security-Policy": f"{PAGE_POLICY}; frame-ancestors 'none'",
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
            return
        except asyncio.CancelledError:
            # Uvicorn cancels what outlasts its shutdown, and would print a traceback for each.
            refusal: Refusal = Unavailable("server_stopping")
        except Exception as error:
            log.error("A request failed: %s", describe(error))
            refusal = InternalError("server_fault")
        if not started:
            await error_response(refusal, HTTPConnection(scope))(scope, receive, send)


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


class RequestLimits(HttpMiddleware):
    """Gives a request its budget, and reads its body within the limits of ``bodies``."""

    async def handle(self, scope: Scope, receive: Receive, send: Send) -> None:
        connection = HTTPConnection(scope)
        large_json = services_of(connection).large_json
        limit = bodies.size_limit(scope["path"])
        with ExitStack() as held:

            async def admit(size: int) -> None:
                held.enter_context(large_json.in_memory.hold(amount=size))
                await large_json.wait_to_read()

            # Once the body has been read, the only message left is the client's disconnect.
            held.enter_context(charging(Budget(address_of(connection), receive)))
            try:
                bodies.check_size(int(connection.headers.get("content-length", 0)), limit)
                body = await bodies.read(receive, limit, admit)
                if len(body) > LARGE_BODY:
                    await large_json.wait_to_parse(len(body))
                    await run_in_threadpool(check_shape, body)
                else:
                    check_shape(body)
            except Refusal as refusal:
                await error_response(refusal, connection)(scope, receive, send)
                return
            connection.state.body_size = len(body)
            unread: list[Message] = [{"type": "http.request", "body": body}]

            async def receive_again() -> Message:
                return unread.pop() if unread else await receive()

            await self.app(scope, receive_again, send)
