"""A real server with games planted in it, and clients light enough not to be the bottleneck."""

import asyncio
import json
import random
import re
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

import psutil
from websockets.asyncio.client import ClientConnection, connect

import cobblekey
from cobblekey.server.storage.database import open_database
from cobblekey.server.storage.store import Store
from cobblekey.server.storage.table_store import SqlTableStore
from cobblekey.tables.creation import create_from_state
from cobblekey.tables.metadata import Seat, TableSettings
from cobblekey.tables.registry import TableRegistry
from cobblekey.tables.tokens import TokenRequest

MEGABYTE = 2**20


class Script(NamedTuple):
    """A deal, and the moves that random players made from it, each with its seat."""

    state: cobblekey.State
    moves: list[tuple[int, str]]


class Planted(NamedTuple):
    code: str
    tokens: list[str]
    moves: list[tuple[int, str]]


def script(game: str, players: int, seed: int) -> Script:
    start = state = cobblekey.new_game(game, players=players, seed=seed)
    rng, moves = random.Random(seed), []
    while not state.is_over:
        move = rng.choice(state.legal_moves())
        moves.append((state.to_move, str(move)))
        state = state.play(move)
    return Script(start, moves)


def plant(database: Path, scripts: Sequence[Script]) -> list[Planted]:
    """No request may choose a deal, so these tables are written before the server starts."""

    async def one(registry: TableRegistry, each: Script) -> Planted:
        seats = [Seat(f"P{n}") for n in range(each.state.players)]
        request = TokenRequest(None, "")
        made = await create_from_state(registry, each.state, seats, TableSettings(), request)
        return Planted(made["code"], made["tokens"], each.moves)

    async def every(store: Store) -> list[Planted]:
        registry = TableRegistry(SqlTableStore(store))
        planted = await asyncio.gather(*(one(registry, each) for each in scripts))
        await store.close()
        return planted

    with open_database(str(database)) as engine:
        return asyncio.run(every(Store(engine)))


class Server(NamedTuple):
    port: int
    process: psutil.Process
    start_seconds: float

    def cpu(self) -> float:
        return sum(self.process.cpu_times()[:2])

    def megabytes(self) -> float:
        """With its workers."""
        total = 0
        for each in [self.process, *self.process.children()]:
            with suppress(psutil.NoSuchProcess):
                total += each.memory_info().rss
        return total / MEGABYTE


@contextmanager
def serving(command: Sequence[str], folder: Path | None = None) -> Iterator[Server]:
    """Start a server that prints its address."""
    began = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8", cwd=folder) as child:
        try:
            port = int(re.search(r"127\.0\.0\.1:(\d+)", child.stdout.readline())[1])
            yield Server(port, psutil.Process(child.pid), time.perf_counter() - began)
        finally:
            child.kill()


def cobblekey_on(database: Path) -> list[str]:
    flags = ["--no-browser", "--port", "0", "--database", str(database)]
    return [sys.executable, "-u", "-m", "cobblekey", "serve", *flags]


class Caller:
    """One kept-alive HTTP connection. Any refusal is an error."""

    def __init__(self, port: int) -> None:
        self._port, self._link = port, None

    async def send(self, path: str, token: str | None = None, body: object = None) -> bytes:
        if self._link is None or self._link[0].at_eof():
            self._link = await asyncio.open_connection("127.0.0.1", self._port)
        reader, writer = self._link
        content = b"" if body is None else json.dumps(body).encode()
        head = f"{'GET' if body is None else 'POST'} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n"
        head += f"Authorization: Bearer {token}\r\n" if token else ""
        head += f"Content-Type: application/json\r\nContent-Length: {len(content)}\r\n\r\n"
        writer.write(head.encode() + content)
        headers = await reader.readuntil(b"\r\n\r\n")
        answer = await reader.readexactly(int(re.search(rb"content-length: (\d+)", headers)[1]))
        if not headers.startswith(b"HTTP/1.1 20"):
            raise RuntimeError(f"{path}: {answer.decode()[:300]}")
        return answer

    async def ask(self, path: str, token: str | None = None, body: object = None) -> Any:
        return json.loads(await self.send(path, token, body))


class Listener:
    """A seat's socket. It notes when each version of its table arrives."""

    def __init__(self, socket: ClientConnection) -> None:
        self.version, self.heard_at, self.text = 0, 0.0, ""
        self._socket, self._news = socket, asyncio.Event()
        self._task = asyncio.create_task(self._listen())

    @classmethod
    async def open(cls, port: int, code: str, token: str | None) -> "Listener":
        url = f"ws://127.0.0.1:{port}/api/tables/{code}/live"
        socket = await connect(url, proxy=None, open_timeout=60, ping_interval=None)
        await socket.send(json.dumps({"token": token}))
        listener = cls(socket)
        await listener.reach(1)
        return listener

    async def _listen(self) -> None:
        async for text in self._socket:
            if text.startswith(('{"type":"refusal"', '{"type":"error"')):
                raise RuntimeError(text[:300])
            if found := re.search(r'"version":(\d+)', text):
                self.version, self.heard_at, self.text = int(found[1]), time.perf_counter(), text
                self._news.set()

    async def move(self, version: int, move: str) -> None:
        await self._socket.send(json.dumps({"version": version, "move": move}))

    async def reach(self, version: int) -> float:
        async with asyncio.timeout(60):
            while self.version < version:
                self._news.clear()
                await self._news.wait()
        return self.heard_at

    async def close(self) -> None:
        await self._socket.close()


async def sit(server: Server, table: Planted) -> list[Listener]:
    return [await Listener.open(server.port, table.code, token) for token in table.tokens]


async def timed_move(listeners: Sequence[Listener], seat: int, version: int, move: str) -> float:
    """The seconds from sending a move as a page does until every socket of its table has it."""
    sent = time.perf_counter()
    await listeners[seat].move(version, move)
    return max([await listener.reach(version + 1) for listener in listeners]) - sent


def percentile(seconds: Sequence[float], share: float) -> float:
    """In milliseconds."""
    return 1000 * sorted(seconds)[min(len(seconds) - 1, int(share * len(seconds)))]
