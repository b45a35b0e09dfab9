"""Answering requests and sockets within this process, as a browser's worker does."""

import inspect
from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import parse_qsl, unquote

from cobblekey.core.errors import CobblekeyError
from cobblekey.service import websocket
from cobblekey.service.access import authenticate
from cobblekey.service.body_shape import check_shape
from cobblekey.service.errors import NeedsServer, error_body
from cobblekey.service.executor import Executor
from cobblekey.service.host import Host
from cobblekey.service.json_text import to_text
from cobblekey.service.parse import parse_body, parse_parameter
from cobblekey.service.routes import all_routes
from cobblekey.service.routing import Route, Written
from cobblekey.service.shared_work import SharedWork
from cobblekey.tables.errors import InternalError, status_of
from cobblekey.tables.logs import describe, log
from cobblekey.tables.registry import TableRegistry

_HEADERS = {"Content-Type": "application/json"}


class Request(NamedTuple):
    method: str
    target: str
    """The path and the query, percent-encoded."""
    body: str | None = None
    token: str | None = None
    idempotency_key: str | None = None
    language: str = "en"


class Response(NamedTuple):
    status: int
    headers: dict[str, str]
    text: str


class Dispatcher:
    def __init__(self, tables: TableRegistry) -> None:
        self._tables = tables
        self._shared = SharedWork(Executor(), tables.run_blocking)

    async def request(self, request: Request) -> Response:
        """It never raises. A route that only a server has is refused with ``needs_server``."""
        host = Host(self._tables, self._shared, request.language)
        try:
            return await _answer(host, request)
        except CobblekeyError as refusal:
            return _refused(host, refusal)
        except Exception as error:
            log.error("A request failed: %s", describe(error))
            return _refused(host, InternalError("server_fault"))

    async def connect(self, path: str, channel: websocket.Channel, language: str) -> None:
        """Serve a socket until either side ends it. The caller then closes the channel."""
        parts = _match(websocket.PATH, path) or {}
        host = Host(self._tables, self._shared, language)
        await websocket.serve(host, channel, parts.get("code", ""))


async def _answer(host: Host, request: Request) -> Response:
    path, _, query = request.target.partition("?")
    route, parts = _find_route(request.method, path)
    texts = dict(parse_qsl(query, keep_blank_values=True)) | parts
    answer = await route.handler(**await _arguments(route, host, request, texts))
    if isinstance(answer, Written):
        return Response(route.status, {**_HEADERS, **answer.headers}, answer.json.decode())
    return Response(route.status, {**_HEADERS}, to_text(answer))


def _refused(host: Host, error: CobblekeyError) -> Response:
    body = error_body(error, host.language, host.table)
    return Response(status_of(error), {**_HEADERS}, to_text(body))


def _find_route(method: str, path: str) -> tuple[Route, dict[str, str]]:
    for route in all_routes():
        if route.method == method and (parts := _match(route.path, path)) is not None:
            return route, parts
    raise NeedsServer("needs_server")


def _match(template: str, path: str) -> dict[str, str] | None:
    """The parts of ``path`` by their ``{names}`` in the template. None if it does not fit."""
    expected, found = template.split("/"), path.split("/")
    if len(expected) != len(found):
        return None
    parts = {}
    for name, text in zip(expected, found, strict=True):
        if name.startswith("{") and text:
            parts[name.strip("{}")] = unquote(text)
        elif name != text:
            return None
    return parts


async def _arguments(
    route: Route, host: Host, request: Request, texts: Mapping[str, str]
) -> dict[str, object]:
    """``routing.py`` says what fills each parameter."""
    arguments: dict[str, object] = {}
    for name, parameter in inspect.signature(route.handler).parameters.items():
        if name == "host":
            arguments[name] = host
        elif name == "access":
            arguments[name] = await authenticate(host, texts["code"], request.token)
        elif name == "body":
            body = request.body or ""
            check_shape(body.encode(errors="replace"))
            arguments[name] = parse_body(parameter.annotation, body)
        elif name == "idempotency_key":
            arguments[name] = request.idempotency_key
        elif name in texts:
            arguments[name] = parse_parameter(parameter.annotation, texts[name], name)
    return arguments
