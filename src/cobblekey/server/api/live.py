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
from cobblekey.server.api.replies import refuse, worded
from cobblekey.server.logs import describe, log
from cobblekey.server.refusals import Refusal, TooMany, Unidentified
from cobblekey.server.tables.moment import Moment
from cobblekey.server.tables.outbound import to_text
from cobblekey.server.tables.table import Table, Watcher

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
    table, caller = await enter(socket, code, token)
    # Spectators can never use up the room that the players need.
    if len(table.watchers) >= (MOST_SPECTATORS if caller.is_spectator else MOST_SOCKETS):
        raise TooMany("too_many_sockets")
    with table.watch() as watcher, table.company.attend(caller.seat):
        jobs = _tell(socket, table, watcher, token), _hear_out(socket), _beat(table, watcher)
        tasks = [asyncio.create_task(job) for job in jobs]
        watcher.tell(table.now)
        try:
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


async def _tell(socket: WebSocket, table: Table, watcher: Watcher, token: str | None) -> None:
    while True:
        news = await watcher.next()
        if isinstance(news, Refusal):
            raise news
        if not isinstance(news, Moment):
            await socket.send_text(to_text(news))
        # Asked afresh each time, so that a token never outlasts its seat.
        elif caller := news.identify(token):
            await socket.send_text(f'{{"type":"table","table":{table.teller.live(news, caller)}}}')
        else:
            raise Unidentified("token_wrong")


async def _beat(table: Table, watcher: Watcher) -> None:
    """It ends, and so drops the socket, once nothing has been taken for too long."""
    while time.monotonic() - watcher.taken_at < PATIENCE_SECONDS:
        await asyncio.sleep(BEAT_SECONDS)
        watcher.tell({"type": "beat", **table.company.roll(table.now)})
        # After the whole process has been held up, the sender has yet to have its turn.
        await asyncio.sleep(0)
