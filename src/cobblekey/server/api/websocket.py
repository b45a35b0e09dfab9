"""The live socket. Each has its own sender, so a slow or dead one holds up nobody else."""

import asyncio
import time
from contextlib import suppress

from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from pydantic import ValidationError

from cobblekey.core.errors import CobblekeyError
from cobblekey.core.state import State
from cobblekey.server.api.auth import authenticate
from cobblekey.server.api.dependencies import services_of
from cobblekey.server.api.middleware import check_origin
from cobblekey.server.api.moving import make_move
from cobblekey.server.api.responses import refuse, status_of, worded
from cobblekey.server.api.schemas import Hello, SentMove
from cobblekey.server.json_text import joined, to_text
from cobblekey.server.logs import describe, log
from cobblekey.tables.errors import Conflict, Refusal, TooMany, Unidentified
from cobblekey.tables.snapshot import Caller, TableSnapshot
from cobblekey.tables.table import Subscription, Table

BEAT_SECONDS = 3
PATIENCE_SECONDS = 10
MAX_SPECTATORS = 200
MAX_SOCKETS = 300
MAX_ON_SERVER = 5000
POLICY_VIOLATION = 1008

router = APIRouter()


@router.websocket("/tables/{code}/live")
async def live(socket: WebSocket, code: str) -> None:
    if services_of(socket).open_sockets >= MAX_ON_SERVER:
        return await socket.send_denial_response(refuse(TooMany("server_full"), socket))
    services_of(socket).open_sockets += 1
    try:
        await _attend(socket, code)
    finally:
        services_of(socket).open_sockets -= 1


async def _attend(socket: WebSocket, code: str) -> None:
    await socket.accept()
    # Sending on a socket that has closed is a RuntimeError, and a timeout is an OSError.
    with suppress(WebSocketDisconnect, RuntimeError, OSError):
        try:
            await _serve(socket, code)
        except CobblekeyError as refusal:
            async with asyncio.timeout(PATIENCE_SECONDS):
                await socket.send_text(to_text({"type": "error", **worded(refusal, socket)}))
            await socket.close(POLICY_VIOLATION)
        except (WebSocketDisconnect, RuntimeError, OSError):
            raise
        except Exception as error:
            log.error("A socket failed: %s", describe(error))


async def _serve(socket: WebSocket, code: str) -> None:
    check_origin(socket)
    token = await _hello(socket)
    table, caller = await authenticate(socket, code, token)
    # Spectators can never use up the room that the players need.
    if len(table.watchers) >= (MAX_SPECTATORS if caller.is_spectator else MAX_SOCKETS):
        raise TooMany("too_many_sockets")
    with table.watch() as watcher, table.company.attend(caller.seat):
        await _Link(socket, table, watcher, token).run()


async def _hello(socket: WebSocket) -> str | None:
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            return Hello.model_validate_json(await socket.receive_text()).token
    except (TimeoutError, KeyError, ValidationError):
        raise Refusal("hello_wanted") from None


class _Link:
    """A socket that has been let in."""

    def __init__(
        self, socket: WebSocket, table: Table, watcher: Subscription, token: str | None
    ) -> None:
        self._socket, self._table, self._watcher, self._token = socket, table, watcher, token
        self._moving = asyncio.Lock()
        self._known: tuple[object, Caller] | None = None

    async def run(self) -> None:
        tasks = [asyncio.create_task(job) for job in (self._tell(), self._hear(), self._beat())]
        self._watcher.tell(self._table.current)
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            # A move that is being stored must still reach the rest of the table.
            async with self._moving:
                await asyncio.gather(*done)
        finally:
            for task in tasks:
                task.cancel()

    def _caller(self, now: TableSnapshot) -> Caller:
        """Asked afresh when seats change hands, so that a token never outlasts its seat."""
        holders = now.metadata.seats, now.metadata.host_hash
        if self._known is None or self._known[0] != holders:
            if (caller := now.identify(self._token)) is None:
                raise Unidentified("token_wrong")
            self._known = holders, caller
        return self._known[1]

    async def _tell(self) -> None:
        told: dict[Caller, State] = {}
        while True:
            news = await self._watcher.next()
            if isinstance(news, Refusal):
                raise news
            if isinstance(news, TableSnapshot):
                caller = self._caller(news)
                body, follows = self._table.teller.live(news, caller, told.get(caller))
                told = {} if news.status == "waiting" else {caller: news.state}
                own = '"own":true,' if news is self._watcher.own else ""
                news = f'{{"type":"{"change" if follows else "table"}",{own}"table":{body}}}'
            await self._socket.send({"type": "websocket.send", "text": news})

    async def _hear(self) -> None:
        while (message := await self._socket.receive())["type"] != "websocket.disconnect":
            try:
                sent = SentMove.model_validate_json(message.get("text") or "")
            except ValidationError:
                raise Refusal("move_wanted") from None
            caller = self._caller(self._table.current)
            try:
                async with self._moving:
                    seat = caller.own_seat()
                    await make_move(self._socket, self._table, seat, sent, self._watcher)
            except CobblekeyError as error:
                self._refuse(error, caller)
                # A refusal waits for nothing, so a flood of them would keep other tables waiting.
                await asyncio.sleep(0)

    def _refuse(self, error: CobblekeyError, caller: Caller) -> None:
        text = to_text(
            {"type": "refusal", "status": status_of(error), **worded(error, self._socket)}
        )
        if isinstance(error, Conflict):
            text = joined(text, table=self._table.teller.live(self._table.current, caller, None)[0])
        self._watcher.tell(text)

    async def _beat(self) -> None:
        """It ends, and so drops the socket, once nothing has been taken for too long."""
        table = self._table
        while time.monotonic() - self._watcher.taken_at < PATIENCE_SECONDS:
            await asyncio.sleep(BEAT_SECONDS)
            self._watcher.tell(to_text({"type": "beat", **table.company.roll(table.current)}))
            # After the whole process has been held up, the sender has yet to have its turn.
            await asyncio.sleep(0)
