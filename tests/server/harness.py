"""A real server process on loopback, and a client for one of its tables."""

import asyncio
import json
import os
import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import httpx
import sqlalchemy as sa
from websockets.sync.client import connect

from cobblekey.server.storage.database import locate
from cobblekey.server.storage.store import Store
from cobblekey.server.storage.table_store import SqlTableStore
from cobblekey.tables.creation import create_from_state
from cobblekey.tables.metadata import Seat, TableSettings
from cobblekey.tables.registry import TableRegistry
from cobblekey.tables.tokens import TokenRequest

PATIENCE = 90
SERVE = [sys.executable, "-m", "cobblekey", "serve"]


def until(condition):
    """Wait for a condition to give something true, and return that."""
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.02)
    return result


def people(count):
    return [{"name": name} for name in ["Ada", "Bashir", "Chen", "Dara", "Efe", "Freya"][:count]]


class Server:
    """``cobblekey serve`` on a free port, with its database in ``folder`` unless given a URL."""

    def __init__(self, folder, *arguments, database=None, **environment):
        self.database = database or folder / "games.db"
        self.port = 0
        self.arguments = arguments
        self.environment = {
            "COBBLEKEY_BOT_PAUSE": "0",
            # Otherwise a hint would depend on whether a compile had finished yet.
            "COBBLEKEY_PLAIN_COACH": "1",
            "PYTHONIOENCODING": "utf-8",
            "XDG_STATE_HOME": str(folder),
            **environment,
        }
        self._output = folder / "output.txt"

    def start(self):
        """Start, or start again on the same port and database."""
        where = ["--no-browser", "--port", str(self.port), "--database", str(self.database)]
        with self._output.open("wb") as output:
            self.process = subprocess.Popen(
                [*SERVE, *where, *self.arguments],
                stdout=output,
                stderr=subprocess.STDOUT,
                env=os.environ | self.environment,
            )
        until(lambda: "Ctrl+C" in self.output or self.process.poll() is not None)
        assert self.process.poll() is None, self.output
        self.port = int(re.search(r"http://127\.0\.0\.1:(\d+)", self.output)[1])
        self.url = f"http://127.0.0.1:{self.port}"
        self.http = httpx.Client(base_url=self.url, timeout=PATIENCE, trust_env=False)
        return self

    def kill(self):
        """End the process with no chance to tidy up."""
        self.process.kill()
        self.process.wait()
        self.http.close()

    def restart(self):
        self.kill()
        return self.start()

    @property
    def output(self):
        """All that the process has printed since it started."""
        return self._output.read_text(encoding="utf-8", errors="replace")

    def table(self, game="codinca", seats=None, **more):
        body = {"game": game, "seats": seats or people(2), **more}
        made = self.http.post("/api/tables", json=body)
        assert made.status_code == 201, made.text
        return Table(self, **made.json())

    def plant(self, state, seats=None, **settings):
        """A table whose game starts from ``state``, which no request may choose."""

        async def store_it():
            engine = locate(str(self.database)).engine()
            store = Store(engine)
            made = await plant_in(SqlTableStore(store), state, seats, settings)
            await store.close()
            engine.dispose()
            return made

        return Table(self, **run_apart(store_it()))


async def plant_in(store, state, seats, settings):
    seats = [Seat(**seat) for seat in seats or people(state.players)]
    settings = TableSettings(**{"answer_seconds": 10, **settings})
    registry, request = TableRegistry(store), TokenRequest(None, "")
    return await create_from_state(registry, state, seats, settings, request)


def run_apart(coroutine):
    """Playwright keeps an event loop running in the test's own thread."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()


class Table:
    """``who`` is a seat's number, a token, or None for a spectator."""

    def __init__(self, server, code, host_token, tokens):
        self.server, self.code, self.host_token, self.tokens = server, code, host_token, tokens

    def token(self, who):
        return self.tokens[who] if isinstance(who, int) else who

    def ask(self, path="", who=None, body=None, headers=()):
        headers = dict(headers)
        if who is not None:
            headers["Authorization"] = f"Bearer {self.token(who)}"
        method = "GET" if body is None else "POST"
        url = f"/api/tables/{self.code}{path}"
        return self.server.http.request(method, url, json=body, headers=headers)

    def look(self, who=None):
        answer = self.ask("", who)
        assert answer.status_code == 200, answer.text
        return answer.json()

    def send(self, who, move, version=None):
        version = self.look(who)["version"] if version is None else version
        return self.ask("/moves", who, {"version": version, "move": move})

    def play(self, who, move, version=None):
        answer = self.send(who, move, version)
        assert answer.status_code == 200, answer.text
        return answer.json()

    def play_any(self):
        """Make the first legal move of the seat to move."""
        body = self.look(self.look()["to_move"])
        return self.play(body["seat"], body["legal"][0], body["version"])

    def join(self, name, key=None):
        return self.ask("/join", None, {"name": name}, {"Idempotency-Key": key} if key else {})

    def socket(self, **options):
        url = f"ws://127.0.0.1:{self.server.port}/api/tables/{self.code}/live"
        return connect(url, proxy=None, open_timeout=PATIENCE, **options)

    @contextmanager
    def live(self, who=None, **options):
        with self.socket(**options) as socket:
            socket.send(json.dumps({"token": self.token(who)}))
            yield socket


def heard(socket):
    """The next message that is no heartbeat."""
    while (message := json.loads(socket.recv(PATIENCE)))["type"] == "beat":
        pass
    return message


def send_live(socket, version, move):
    """Send a move over a socket, and return the next message."""
    socket.send(json.dumps({"version": version, "move": move}))
    return heard(socket)


def refusal(answer):
    """The status and code of an answer, which must have the shape of an error."""
    error = answer.json()["error"]
    assert set(error) == {"code", "message", "facts"}
    assert error["message"]
    return answer.status_code, error["code"]


def at_once(work, items):
    with ThreadPoolExecutor(len(items)) as threads:
        return list(threads.map(work, items))


@contextmanager
def behind_its_back(server):
    """A transaction on a server's database."""
    engine = locate(str(server.database)).engine()
    try:
        with engine.begin() as connection:
            yield connection
    finally:
        engine.dispose()


def sql(server, statement, **values):
    with behind_its_back(server) as connection:
        result = connection.execute(sa.text(statement), values)
        return result.all() if result.returns_rows else None
