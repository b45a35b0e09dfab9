"""The live socket. Each has its own sender, so a slow or dead one holds up nobody else."""

import asyncio
import time
from contextlib import suppress

from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from pydantic import ValidationError

from cobblekey.core.errors import CobblekeyError
from cobblekey.server.api.bodies import Hello
from cobblekey.server.api.door import enter
from cobblekey.server.api.gate import check_origin
from cobblekey.server.api.replies import refuse, to_text, worded
from cobblekey.server.logs import describe, log
from cobblekey.server.refusals import Refusal, TooMany, Unidentified
from cobblekey.server.tables.moment import Moment
from cobblekey.server.tables.outbound import live_body
from cobblekey.server.tables.table import News, Table

BEAT_SECONDS = 3
PATIENCE_SECONDS = 10
MOST_SPECTATORS = 200
MOST_SOCKETS = 300
MOST_ON_SERVER = 5000
POLICY_VIOLATION = 1008

router = APIRouter()


@router.websocket("/tables/{code}/live")
async def live(socket: WebSocket, code: str) -> None:
    if socket.app.state.sockets >= MOST_ON_SERVER:
        return await socket.send_denial_response(refuse(TooMany("server_full"), socket))
    socket.app.state.sockets += 1
    try:
        await _attend(socket, code)
    finally:
        socket.app.state.sockets -= 1


async def _attend(socket: WebSocket, code: str) -> None:
    await socket.accept()
    # Sending on a socket that has closed is a RuntimeError, and a timeout is an OSError.
    with suppress(WebSocketDisconnect, RuntimeError, OSError):
        try:
            await _serve(socket, code)
        except CobblekeyError as refusal:
            await _send(socket, {"type": "error", **worded(refusal, socket)})
            await socket.close(POLICY_VIOLATION)
        except (WebSocketDisconnect, RuntimeError, OSError):
            raise
        except Exception as error:
            log.error("A socket failed: %s", describe(error))


async def _serve(socket: WebSocket, code: str) -> None:
    check_origin(socket)
    token = await _hello(socket)
    table, caller = await enter(socket, code, token)
    # Spectators can never use up the room that the players need.
    if len(table.watchers) >= (MOST_SPECTATORS if caller.is_spectator else MOST_SOCKETS):
        raise TooMany("too_many_sockets")
    tasks = [asyncio.create_task(job) for job in (_tell(socket, table, token), _hear_out(socket))]
    try:
        with table.company.attend(caller.seat):
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        await asyncio.gather(*done)
    finally:
        for task in tasks:
            task.cancel()


async def _hello(socket: WebSocket) -> str | None:
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            return Hello.model_validate_json(await socket.receive_text()).token
    except (TimeoutError, KeyError, ValidationError):
        raise Refusal("hello_wanted") from None


async def _hear_out(socket: WebSocket) -> None:
    while (await socket.receive())["type"] != "websocket.disconnect":
        pass


async def _tell(socket: WebSocket, table: Table, token: str | None) -> None:
    with table.watch() as watcher:
        news: News | None = table.now
        next_beat = time.monotonic() + BEAT_SECONDS
        while True:
            if isinstance(news, Moment):
                # Asked afresh each time, so that a token never outlasts its seat.
                caller = news.identify(token)
                if caller is None:
                    raise Unidentified("token_wrong")
                body = live_body(table.code, news, caller)
                await _send(socket, {"type": "table", "table": body})
            elif isinstance(news, Refusal):
                raise news
            elif news:
                await _send(socket, news)
            if time.monotonic() >= next_beat:
                await _send(socket, {"type": "beat", **table.company.roll(table.now)})
                next_beat = time.monotonic() + BEAT_SECONDS
            news = await watcher.next(next_beat - time.monotonic())


async def _send(socket: WebSocket, message: object) -> None:
    async with asyncio.timeout(PATIENCE_SECONDS):
        await socket.send_text(to_text(message))
