"""The live socket. Each has its own sender task, so a slow or dead one holds up nobody else."""

import asyncio
import time
from contextlib import suppress

from fastapi import APIRouter, WebSocket, WebSocketDisconnect, status
from pydantic import Field, ValidationError

from cobblekey.core.errors import CobblekeyError
from cobblekey.core.state import State
from cobblekey.server.api.auth import authenticate, class_of, identify
from cobblekey.server.api.dependencies import Services, ServicesDep
from cobblekey.server.api.middleware import is_foreign_origin
from cobblekey.server.api.rate_limit import address_of
from cobblekey.server.api.responses import error_json, error_response
from cobblekey.server.api.schemas import Body, MoveRequest
from cobblekey.server.classes import attempts
from cobblekey.server.classes.classroom import Classroom
from cobblekey.server.json_text import to_text
from cobblekey.server.workers.budget import Budget, charging
from cobblekey.tables.errors import (
    Conflict,
    Forbidden,
    Refusal,
    TooManyRequests,
    Unauthorized,
    status_of,
)
from cobblekey.tables.logs import describe, log
from cobblekey.tables.messages import RefusalMessage, ServerMessage
from cobblekey.tables.player_view import Instant, table_message
from cobblekey.tables.snapshot import Caller, TableSnapshot
from cobblekey.tables.subscription import Subscription
from cobblekey.tables.table import Table

HEARTBEAT_SECONDS = 3
TIMEOUT_SECONDS = 10
MAX_SPECTATORS = 200
MAX_AT_TABLE = 300
MAX_ON_SERVER = 5000

# Sending on a socket that has closed is a RuntimeError, and a timeout is an OSError.
_DISCONNECTED = (WebSocketDisconnect, RuntimeError, OSError)

router = APIRouter()


class Hello(Body):
    """A client's first message. A browser cannot give a socket an Authorization header."""

    token: str | None = None
    covered: bool = False
    """With a seat's token: send no hand."""
    others: list[str] = Field(default_factory=list)
    """The tokens of the device's other seats, which count as present too."""


@router.websocket("/tables/{code}/live")
async def live(socket: WebSocket, code: str, services: ServicesDep) -> None:
    if services.open_sockets >= MAX_ON_SERVER:
        await socket.send_denial_response(error_response(TooManyRequests("server_full"), socket))
        return
    services.open_sockets += 1
    try:
        await socket.accept()
        await _serve(socket, code, services)
    except CobblekeyError as error:
        await _close_with(socket, error)
    except _DISCONNECTED:
        pass
    except Exception as error:
        log.error("A socket failed: %s", describe(error))
    finally:
        services.open_sockets -= 1


async def _serve(socket: WebSocket, code: str, services: Services) -> None:
    if is_foreign_origin(socket):
        raise Forbidden("foreign_origin")
    hello = await _read_hello(socket)
    table, caller = await authenticate(socket, code, hello.token)
    room = await class_of(socket, table)
    # Spectators can never use up the room that the players need.
    if len(table.subscriptions) >= (MAX_SPECTATORS if caller.is_spectator else MAX_AT_TABLE):
        raise TooManyRequests("too_many_sockets")
    services.shared.prepare_coach(table.rules.game)
    tokens = filter(None, [hello.token, *hello.others])
    with table.subscribe() as subscription, table.presence.connected(tokens):
        await _Connection(socket, services, table, room, subscription, hello).run()


async def _read_hello(socket: WebSocket) -> Hello:
    try:
        async with asyncio.timeout(TIMEOUT_SECONDS):
            return Hello.model_validate_json(await socket.receive_text())
    except (TimeoutError, KeyError, ValidationError):
        raise Refusal("hello_wanted") from None


async def _close_with(socket: WebSocket, error: CobblekeyError) -> None:
    with suppress(*_DISCONNECTED):
        async with asyncio.timeout(TIMEOUT_SECONDS):
            await _send(socket, {"type": "error", "error": error_json(error, socket)})
        await socket.close(status.WS_1008_POLICY_VIOLATION)


async def _send(socket: WebSocket, message: ServerMessage) -> None:
    await socket.send_text(to_text(message))


class _Connection:
    """An authenticated socket. It lasts until any one of its three loops ends."""

    def __init__(
        self,
        socket: WebSocket,
        services: Services,
        table: Table,
        room: Classroom | None,
        subscription: Subscription,
        hello: Hello,
    ) -> None:
        self._socket = socket
        self._services = services
        self._table = table
        self._room = room
        self._subscription = subscription
        self._hello = hello
        self._moving = asyncio.Lock()

    async def run(self) -> None:
        loops = (self._send_updates(), self._receive_moves(), self._send_heartbeats())
        tasks = [asyncio.create_task(loop) for loop in loops]
        self._subscription.put(self._table.current)
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            # A move that is being stored must still reach the rest of the table.
            async with self._moving:
                await asyncio.gather(*done)
        finally:
            for task in tasks:
                task.cancel()

    def _caller(self, snapshot: TableSnapshot) -> Caller:
        """Checked for every message, so that a socket never outlasts its token."""
        caller = identify(self._room, snapshot, self._hello.token)
        if caller is None:
            raise Unauthorized("token_wrong")
        return caller.covered() if self._hello.covered else caller

    async def _send_updates(self) -> None:
        last_sent: dict[Caller, State] = {}
        while True:
            update = await self._subscription.get()
            if isinstance(update, Refusal):
                raise update
            if not isinstance(update, TableSnapshot):
                # A finished table has no more versions, so a heartbeat checks the token too.
                self._caller(self._table.current)
                await _send(self._socket, update)
                continue
            caller = self._caller(update)
            message = table_message(update, caller, Instant.now(), last_sent.get(caller))
            if update is self._subscription.own_change:
                message["own"] = True
            # A waiting table has no view, so there is no log for the next message to follow.
            last_sent = {} if update.status == "waiting" else {caller: update.state}
            await _send(self._socket, message)

    async def _receive_moves(self) -> None:
        while (message := await self._socket.receive())["type"] != "websocket.disconnect":
            try:
                sent = MoveRequest.model_validate_json(message.get("text") or "")
            except ValidationError:
                raise Refusal("move_wanted") from None
            caller = self._caller(self._table.current)
            try:
                await self._move(caller.own_seat(), sent)
            except CobblekeyError as error:
                self._subscription.put(self._refusal(error, caller))
                # Yield to the event loop, or a flood of refused moves would starve other tables.
                await asyncio.sleep(0)

    async def _move(self, seat: int, sent: MoveRequest) -> None:
        services, table = self._services, self._table
        with services.waiting_moves.hold(table.code), charging(Budget(address_of(self._socket))):
            async with self._moving:
                await attempts.submit_move(
                    services.classes, table, seat, sent.version, sent.move, self._subscription
                )

    def _refusal(self, error: CobblekeyError, caller: Caller) -> RefusalMessage:
        message = RefusalMessage(
            type="refusal", status=status_of(error), error=error_json(error, self._socket)
        )
        if isinstance(error, Conflict):
            message["table"] = table_message(self._table.current, caller, Instant.now())["table"]
        return message

    async def _send_heartbeats(self) -> None:
        """It ends, and so drops the socket, once the sender has been stuck for too long."""
        while time.monotonic() - self._subscription.last_read < TIMEOUT_SECONDS:
            await asyncio.sleep(HEARTBEAT_SECONDS)
            self._subscription.put(self._table.presence.heartbeat(self._table.current))
            # Let the sender run first, in case the whole process was held up.
            await asyncio.sleep(0)
