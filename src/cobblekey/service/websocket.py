"""The live socket. Each has its own sender task, so a slow or dead one holds up nobody else."""

import asyncio
import time
from contextlib import suppress
from dataclasses import field
from typing import Protocol

from cobblekey.core.errors import CobblekeyError
from cobblekey.core.state import State
from cobblekey.service.access import authenticate
from cobblekey.service.errors import error_json
from cobblekey.service.host import Host
from cobblekey.service.json_text import to_text
from cobblekey.service.parse import parse_body
from cobblekey.service.schemas import MoveRequest, RequestBody
from cobblekey.tables.errors import (
    Conflict,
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

PATH = "/api/tables/{code}/live"
HEARTBEAT_SECONDS = 3
TIMEOUT_SECONDS = 10
MAX_SPECTATORS = 200
MAX_AT_TABLE = 300


class Channel(Protocol):
    """One end of an open socket."""

    async def receive(self) -> str | None:
        """None once the other end has closed."""

    async def send(self, text: str) -> None:
        """Raises ``OSError`` if the other end has gone."""


class Hello(RequestBody):
    """A client's first message. A browser cannot give a socket an Authorization header."""

    token: str | None = None
    covered: bool = False
    """With a seat's token: send no hand."""
    others: list[str] = field(default_factory=list)
    """The tokens of the device's other seats, which count as present too."""


async def serve(host: Host, channel: Channel, code: str) -> bool:
    """Serve a socket until either side ends it. True if it ended in a refusal, which was sent."""
    try:
        await _serve(host, channel, code)
    except CobblekeyError as error:
        await refuse(host, channel, error)
        return True
    except OSError:
        # The other end has gone.
        pass
    except Exception as error:
        log.error("A socket failed: %s", describe(error))
    return False


async def refuse(host: Host, channel: Channel, error: CobblekeyError) -> None:
    """Send the last message of a socket that is about to be closed."""
    worded = error_json(error, host.language, host.table)
    # A timeout is an OSError too.
    with suppress(OSError):
        async with asyncio.timeout(TIMEOUT_SECONDS):
            await _send(channel, {"type": "error", "error": worded})


async def _serve(host: Host, channel: Channel, code: str) -> None:
    hello = await _read_hello(channel)
    if hello is None:
        return
    table, caller = await authenticate(host, code, hello.token)
    # Spectators can never use up the room that the players need.
    if len(table.subscriptions) >= (MAX_SPECTATORS if caller.is_spectator else MAX_AT_TABLE):
        raise TooManyRequests("too_many_sockets")
    host.executor.prepare_coach(table.rules.game)
    tokens = filter(None, [hello.token, *hello.others])
    with table.subscribe() as subscription, table.presence.connected(tokens):
        await _Connection(host, channel, table, subscription, hello).run()


async def _read_hello(channel: Channel) -> Hello | None:
    try:
        async with asyncio.timeout(TIMEOUT_SECONDS):
            text = await channel.receive()
        return None if text is None else parse_body(Hello, text)
    except (TimeoutError, Refusal):
        raise Refusal("hello_wanted") from None


async def _send(channel: Channel, message: ServerMessage) -> None:
    await channel.send(to_text(message))


class _Connection:
    """An authenticated socket. It lasts until any one of its three loops ends."""

    def __init__(
        self, host: Host, channel: Channel, table: Table, subscription: Subscription, hello: Hello
    ) -> None:
        self._host = host
        self._channel = channel
        self._table = table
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
        caller = self._host.identify(snapshot, self._hello.token)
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
                await _send(self._channel, update)
                continue
            caller = self._caller(update)
            message = table_message(update, caller, Instant.now(), last_sent.get(caller))
            if update is self._subscription.own_change:
                message["own"] = True
            # A waiting table has no view, so there is no log for the next message to follow.
            last_sent = {} if update.status == "waiting" else {caller: update.state}
            await _send(self._channel, message)

    async def _receive_moves(self) -> None:
        while (text := await self._channel.receive()) is not None:
            try:
                sent = parse_body(MoveRequest, text)
            except Refusal:
                raise Refusal("move_wanted") from None
            caller = self._caller(self._table.current)
            try:
                await self._move(caller.own_seat(), sent)
            except CobblekeyError as error:
                self._subscription.put(self._refusal(error, caller))
                # Yield to the event loop, or a flood of refused moves would starve other tables.
                await asyncio.sleep(0)

    async def _move(self, seat: int, sent: MoveRequest) -> None:
        async with self._moving:
            await self._host.submit_move(
                self._table, seat, sent.version, sent.move, self._subscription
            )

    def _refusal(self, error: CobblekeyError, caller: Caller) -> RefusalMessage:
        worded = error_json(error, self._host.language, self._table)
        message = RefusalMessage(type="refusal", status=status_of(error), error=worded)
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
