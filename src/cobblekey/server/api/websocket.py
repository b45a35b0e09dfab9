"""The live socket's endpoint. What is said on it is in ``service/websocket.py``."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from fastapi import APIRouter, WebSocket, WebSocketDisconnect, status

from cobblekey.server.api.dependencies import ServicesDep
from cobblekey.server.api.host import ServerHost
from cobblekey.server.api.middleware import is_foreign_origin
from cobblekey.server.api.responses import error_response
from cobblekey.service.websocket import PATH, refuse, serve
from cobblekey.tables.errors import Forbidden, TooManyRequests

MAX_ON_SERVER = 5000

router = APIRouter()


@router.websocket(PATH)
async def live(socket: WebSocket, code: str, services: ServicesDep) -> None:
    if services.open_sockets >= MAX_ON_SERVER:
        await socket.send_denial_response(error_response(TooManyRequests("server_full"), socket))
        return
    services.open_sockets += 1
    try:
        with suppress(OSError), _closed_as_os_error():
            await socket.accept()
            await _serve(socket, code)
    finally:
        services.open_sockets -= 1


async def _serve(socket: WebSocket, code: str) -> None:
    host, channel = ServerHost(socket), _Channel(socket)
    if refused := is_foreign_origin(socket):
        await refuse(host, channel, Forbidden("foreign_origin"))
    else:
        refused = await serve(host, channel, code)
    if refused:
        await socket.close(status.WS_1008_POLICY_VIOLATION)


class _Channel:
    def __init__(self, socket: WebSocket) -> None:
        self._socket = socket

    async def receive(self) -> str | None:
        with _closed_as_os_error():
            message = await self._socket.receive()
        # A binary message has no text, and is refused like any other that is not JSON.
        return None if message["type"] == "websocket.disconnect" else message.get("text") or ""

    async def send(self, text: str) -> None:
        with _closed_as_os_error():
            await self._socket.send_text(text)


@contextmanager
def _closed_as_os_error() -> Iterator[None]:
    """Starlette has two errors of its own for a socket that has closed."""
    try:
        yield
    except (WebSocketDisconnect, RuntimeError) as error:
        raise ConnectionError from error
