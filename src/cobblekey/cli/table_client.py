"""A program's connection to a live table. It needs nothing but the package's own dependencies."""

import json
import re
import secrets
import time
from collections.abc import Callable, Iterator, Mapping
from http import HTTPStatus
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from cobblekey.core.errors import BadSetup, CobblekeyError, excerpt
from cobblekey.tables.messages import TableBody
from cobblekey.tables.seats import JoinedSeat

RETRY_SECONDS = 1
SILENT_SECONDS = 10
"""The server sends a heartbeat every three seconds."""
ANSWER_SECONDS = 90
"""Longer than the server's budget for judging a move."""

_LINK = re.compile(
    r"(?:(?P<scheme>https?)://)?(?P<host>[\w.-]+|\[[\da-f:]+\])(?P<port>:\d{1,5})?"
    r"(?P<root>(?:/[\w.-]+)*?)/t/(?P<code>[\w-]+)/?(?:[?#].*)?",
    re.ASCII | re.IGNORECASE,
)
_PASSING = (HTTPStatus.BAD_GATEWAY, HTTPStatus.SERVICE_UNAVAILABLE, HTTPStatus.GATEWAY_TIMEOUT)
# A table is usually on this computer or its network, where a web proxy cannot reach it.
_DIRECT = build_opener(ProxyHandler({}))


class Refused(CobblekeyError):
    """The server said no. The fact ``reason`` has its words."""

    def __init__(self, status: int, reason: str) -> None:
        super().__init__("join_refused", reason=excerpt(reason, 500))
        self.status = status


class TableClient:
    """``on_connection`` is told False when the server stops answering, and True when it is back."""

    def __init__(self, link: str, on_connection: Callable[[bool], None]) -> None:
        self._link = excerpt(link, 200)
        found = _LINK.fullmatch(link.strip())
        if not found:
            raise BadSetup("join_not_a_link", link=self._link)
        scheme, host, port, root, code = found.groups("")
        self._url = f"{scheme.lower() or 'http'}://{host}{port}{root}/api/tables/{code}"
        self._on_connection = on_connection
        self._is_connected = True
        self._token: str | None = None

    def peek(self) -> TableBody:
        """The table, asked for only once: a wrong address should not be waited for."""
        try:
            table: TableBody = self._send("?legal=0")
        except (OSError, HTTPException, UnicodeError, OverflowError) as error:
            reason = excerpt(str(getattr(error, "reason", error)), 200)
            raise BadSetup("join_unreachable", link=self._link, reason=reason) from None
        if not isinstance(table, dict) or "seats" not in table:
            raise BadSetup("join_not_a_link", link=self._link)
        return table

    def join(self, name: str) -> int:
        # With the key, a request that is sent twice still takes one seat.
        key = {"Idempotency-Key": secrets.token_urlsafe()}
        joined: JoinedSeat = self._persist("/join", {"name": name, "program": True}, key)
        self._token = joined["token"]
        return joined["seat"]

    def read(self) -> TableBody:
        table: TableBody = self._persist("?legal=0")
        return table

    def post(self, path: str, body: Mapping[str, object]) -> None:
        self._persist(f"{path}?legal=0", body)

    def leave(self, seat: int) -> bool:
        """Whether the seat was given up. It is tried once, since the program is ending."""
        try:
            self._send(f"/seats/{seat}/leave", {}, seconds=SILENT_SECONDS)
        except (OSError, HTTPException, CobblekeyError):
            return False
        return True

    def changes(self) -> Iterator[TableBody]:
        """The table now and at each change, without end. Its view is not whole: ``read`` is."""
        while True:
            try:
                yield from self._listen()
            except (OSError, WebSocketException):
                time.sleep(RETRY_SECONDS)
                # This waits for the server, and raises if the seat or the table has gone.
                yield self.read()

    def _listen(self) -> Iterator[TableBody]:
        url = f"ws{self._url.removeprefix('http')}/live"
        # With no limit on the queue, the server never drops a bot that thinks for long.
        with connect(url, proxy=None, max_size=None, max_queue=None) as socket:
            socket.send(json.dumps({"token": self._token}))
            while True:
                message = json.loads(socket.recv(SILENT_SECONDS))
                if message["type"] in ("table", "change"):
                    yield message["table"]

    def _persist(
        self, path: str, body: Mapping[str, object] | None = None, headers: Mapping[str, str] = {}
    ) -> Any:
        """Ask until the server answers. Every request that is sent here is safe to repeat."""
        while True:
            try:
                answer = self._send(path, body, headers)
            except (OSError, HTTPException):
                self._note_connection(False)
                time.sleep(RETRY_SECONDS)
            else:
                self._note_connection(True)
                return answer

    def _note_connection(self, is_connected: bool) -> None:
        if is_connected != self._is_connected:
            self._is_connected = is_connected
            self._on_connection(is_connected)

    def _send(
        self,
        path: str,
        body: Mapping[str, object] | None = None,
        headers: Mapping[str, str] = {},
        seconds: float = ANSWER_SECONDS,
    ) -> Any:
        content = None if body is None else json.dumps(body).encode()
        request = Request(
            self._url + path, content, {"Content-Type": "application/json", **headers}
        )
        if self._token:
            request.add_unredirected_header("Authorization", f"Bearer {self._token}")
        try:
            with _DIRECT.open(request, timeout=seconds) as response:
                return self._json(response.read())
        except HTTPError as error:
            with error:
                if error.code in _PASSING:
                    raise
                match self._json(error.read()):
                    case {"error": {"message": str(message)}}:
                        raise Refused(error.code, message) from None
            raise BadSetup("join_not_a_link", link=self._link) from None

    def _json(self, content: bytes) -> Any:
        try:
            return json.loads(content)
        except ValueError:
            raise BadSetup("join_not_a_link", link=self._link) from None
