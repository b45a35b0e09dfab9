"""Clients that ask for heavy work, give up on it, and ask again."""

import asyncio
import json
import random
import re
import secrets
from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from contextlib import closing, suppress
from functools import cache
from typing import Any

from benchmarks.load import slow_cards
from cobblekey.server.workers.child_process import init_worker
from cobblekey.server.workers.task_worker import NICENESS

CLIENTS = 30
PATIENCE_SECONDS = (1, 8)
PAUSE_SECONDS = 1
BUSY = (429, 503)
LABEL = "@label@@"


class GaveUp(Exception):
    """The client left, or was told that the server is busy."""


class Client:
    def __init__(self, port: int, number: int, finished: Sequence[str], ends: Counter[str]) -> None:
        self.number, self.finished, self.rng = number, finished, random.Random(number)
        self._port, self._ends = port, ends

    async def ask(
        self, path: str, body: object = None, token: str | None = None, expected: Sequence[int] = ()
    ) -> bytes:
        """A refusal is an error, unless its status is in ``BUSY`` or ``expected``."""
        content = body if isinstance(body, bytes) else json.dumps(body).encode()
        content = b"" if body is None else content.replace(LABEL.encode(), _fresh_label())
        head = f"{'GET' if body is None else 'POST'} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n"
        head += f"Authorization: Bearer {token}\r\n" if token else ""
        head += f"Content-Type: application/json\r\nContent-Length: {len(content)}\r\n\r\n"
        reader, writer = await asyncio.open_connection("127.0.0.1", self._port)
        try:
            with closing(writer):
                async with asyncio.timeout(self.rng.uniform(*PATIENCE_SECONDS)):
                    writer.write(head.encode() + content)
                    headers = await reader.readuntil(b"\r\n\r\n")
                    length = int(re.search(rb"content-length: (\d+)", headers)[1])
                    answer = await reader.readexactly(length)
        except TimeoutError:
            self._ends["left"] += 1
            raise GaveUp from None
        status = int(headers.split()[1])
        self._ends["busy" if status in BUSY else "answered"] += 1
        if status in BUSY:
            raise GaveUp
        if status >= 300 and status not in expected:
            raise RuntimeError(f"{path}: {answer.decode()[:300]}")
        return answer

    async def json(self, path: str, body: object = None, token: str | None = None) -> Any:
        return json.loads(await self.ask(path, body, token))


def _fresh_label() -> bytes:
    return secrets.token_hex(len(LABEL) // 2).encode()


@cache
def _bodies() -> dict[str, bytes]:
    seats = [{"name": name} for name in "ABCD"]
    large, unplayable = slow_cards.large_deck(LABEL), slow_cards.unplayable_deck(LABEL)
    slow = {"deck": slow_cards.slow_deck(LABEL)}
    bodies = {
        "record": {"record": slow_cards.slow_record(LABEL)},
        "slow table": {"game": "league", "seats": seats, "options": slow},
        "large table": {"game": "league", "seats": seats, "options": {"deck": large}},
        "large": {"material": large},
        "large export": {"material": large, "format": "xlsx"},
        "unplayable": {"material": unplayable},
        "quiz": {"kind": "quiz", "deck": slow_cards.slow_deck(LABEL, 300)},
    }
    return {name: json.dumps(body).encode() for name, body in bodies.items()}


async def _practice(client: Client) -> None:
    await client.ask("/api/practice", _bodies()["record"])


async def _records(client: Client) -> None:
    await client.ask("/api/records", _bodies()["record"])


async def _play(client: Client, kind: str) -> None:
    made = await client.json("/api/tables", _bodies()[kind])
    path = f"/api/tables/{made['code']}"
    table = await client.json(f"{path}?legal=0")
    token = made["tokens"][table["to_move"]]
    await client.ask(f"{path}/cards")
    await client.ask(f"{path}/guide", {"draft": []}, token, [422])
    await client.ask(f"{path}/trace", {"action": "K1", "cards": ["*", "*", "r1"]}, token, [422])
    table = await client.json(path, None, token)
    await client.ask(f"{path}/hint", {"step": 3}, token, [422])
    for move in table["legal"][:1]:
        await client.ask(f"{path}/moves", {"version": table["version"] + 1, "move": move}, token)


async def _pdfs(client: Client) -> None:
    path = "/api/print/worksheets" if client.number % 3 == 0 else "/api/print"
    await client.ask(path, {"game": "cobble"})


async def _reviews(client: Client) -> None:
    code, done, total = client.rng.choice(client.finished), 0, 1
    while done < total:
        page = await client.json(f"/api/tables/{code}/review?turn={done}")
        done, total = done + len(page["turns"]), page["total"]


async def _puzzles(client: Client) -> None:
    await client.ask(f"/api/puzzles/key/{client.rng.randrange(10**6)}?level=3")


async def _quizzes(client: Client) -> None:
    made = await client.json("/api/classes", {"name": "Year 7"})
    await client.ask(f"/api/classes/{made['code']}/task", _bodies()["quiz"], made["key"], [422])


async def _deep_json(client: Client) -> None:
    path = client.rng.choice(["/api/decks/check", "/api/decks/export", "/api/print"])
    await client.ask(path, b'{"material":' + b"[" * 500 + b"]" * 500 + b"}", None, [422])


async def _unplayable_decks(client: Client) -> None:
    await client.ask("/api/decks/check", _bodies()["unplayable"])


async def _large_decks(client: Client) -> None:
    await client.ask("/api/decks/export", _bodies()["large export"])
    await client.ask("/api/decks/check", _bodies()["large"])


LOADS: dict[str, Callable[[Client], Awaitable[None]]] = {
    "practice with slow cards": _practice,
    "opening slow records": _records,
    "playing with slow cards": lambda client: _play(client, "slow table"),
    "playing with 2 MB decks": lambda client: _play(client, "large table"),
    "PDFs": _pdfs,
    "reviews": _reviews,
    "Codinca puzzles": _puzzles,
    "quizzes on 300 concepts": _quizzes,
    "JSON 500 deep": _deep_json,
    "checking 5,000 unplayable cards": _unplayable_decks,
    "exporting and checking 2 MB decks": _large_decks,
}


def prepare() -> None:
    """Real clients have computers of their own, so these yield the cores, as workers do."""
    init_worker(NICENESS)
    _bodies()


def run(port: int, loads: Sequence[str], finished: Sequence[str], seconds: float) -> Counter[str]:
    """How the requests ended. ``finished`` has the codes of games to review."""
    ends: Counter[str] = Counter()

    async def repeat(load: str, number: int) -> None:
        client = Client(port, number, finished, ends)
        while True:
            with suppress(GaveUp):
                await LOADS[load](client)
            await asyncio.sleep(PAUSE_SECONDS)

    async def everyone() -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds), asyncio.TaskGroup() as group:
                for load in loads:
                    for number in range(CLIENTS):
                        group.create_task(repeat(load, number))

    asyncio.run(everyone())
    return ends
