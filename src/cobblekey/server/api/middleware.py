"""What every request passes first: the origin and size checks, and a net for faults."""

from urllib.parse import urlsplit

from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, HTTPConnection, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from cobblekey.server.api.dependencies import services_of
from cobblekey.server.api.responses import refuse
from cobblekey.server.api.schemas import MAX_BODY
from cobblekey.server.logs import describe, log
from cobblekey.tables.errors import Broken, Forbidden, Refusal, TooLarge

_POLICY = (
    b"default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    b"form-action 'self'; frame-ancestors 'none'"
)
_SAFETY = [
    (b"content-security-policy", _POLICY),
    (b"referrer-policy", b"same-origin"),
    (b"x-content-type-options", b"nosniff"),
]


def check_origin(connection: HTTPConnection) -> None:
    """Refuse what a page of another site asks for. Programs send no origin."""
    origin = connection.headers.get("origin")
    if origin == services_of(connection).settings.public_url:
        return
    try:
        if origin is None or urlsplit(origin.lower()).netloc == connection.headers["host"].lower():
            return
    except (KeyError, ValueError):
        pass
    raise Forbidden("foreign_origin")


class Gate:
    """It stands outside ``api``, and passes requests to ``app``, which leads there."""

    def __init__(self, app: ASGIApp, api: Starlette) -> None:
        self._app, self._api = app, api

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        scope["app"] = self._api
        request = Request(scope, receive)
        if scope.get("client") and scope.get("server"):
            services_of(request).network.notice(scope["client"][0], scope["server"][0])
        started = False

        async def send_on(message: Message) -> None:
            nonlocal started
            started = True
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_SAFETY]
            await send(message)

        try:
            if request.method not in ("GET", "HEAD"):
                check_origin(request)
                receive = await _buffered(request)
            return await self._app(scope, receive, send_on)
        except ClientDisconnect:
            return None
        except Refusal as error:
            refusal = error
        except Exception as error:
            log.error("A request failed: %s", describe(error))
            refusal = Broken("server_fault")
        return None if started else await refuse(refusal, request)(scope, receive, send_on)


async def _buffered(request: Request) -> Receive:
    """Read the whole body. It is left in the scope too, for the express way."""
    body, length, more = b"", int(request.headers.get("content-length", 0)), True
    while more:
        if max(length, len(body)) > MAX_BODY:
            raise TooLarge("body_too_large", limit=MAX_BODY)
        message = await request.receive()
        if message["type"] == "http.disconnect":
            raise ClientDisconnect
        body += message.get("body", b"")
        more = message.get("more_body", False) or len(body) > MAX_BODY
    request.scope["body"] = body
    unread: list[Message] = [{"type": "http.request", "body": body}]

    async def receive() -> Message:
        return unread.pop() if unread else await request.receive()

    return receive
