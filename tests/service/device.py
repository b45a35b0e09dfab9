"""The dispatcher on an event loop of its own, with the interface of the tests' ``Server``."""

import asyncio
import queue
from contextlib import contextmanager

import httpx
from anyio.from_thread import start_blocking_portal

from cobblekey.server.storage.database import open_database
from cobblekey.server.storage.store import Store
from cobblekey.server.storage.table_store import SqlTableStore
from cobblekey.service.dispatcher import Dispatcher, Request
from cobblekey.tables.registry import TableRegistry
from tests.server.harness import Server


class Device(Server):
    """It has no scheduler, so no bot moves and no timer runs out."""

    @contextmanager
    def running(self):
        with open_database(str(self.database)) as engine, start_blocking_portal() as self._loop:
            store = self._loop.call(Store, engine)
            self._dispatcher = Dispatcher(TableRegistry(SqlTableStore(store)))
            transport = httpx.MockTransport(self._dispatch)
            self.http = httpx.Client(base_url="http://device", transport=transport)
            yield self
            self._loop.call(store.close)

    @contextmanager
    def socket(self, code):
        channel = _Channel()
        path = f"/api/tables/{code}/live"
        serving = self._loop.start_task_soon(self._dispatcher.connect, path, channel, "en")
        yield _PageEnd(self._loop, channel)
        self._loop.call(channel.incoming.put, None)
        serving.result()

    def _dispatch(self, sent):
        request = Request(
            method=sent.method,
            target=sent.url.raw_path.decode(),
            body=sent.content.decode() or None,
            token=sent.headers.get("Authorization", "").removeprefix("Bearer ") or None,
            idempotency_key=sent.headers.get("Idempotency-Key"),
            language=sent.headers.get("Accept-Language", "en"),
        )
        status, headers, text = self._loop.call(self._dispatcher.request, request)
        return httpx.Response(status, headers=headers, text=text)


class _Channel:
    def __init__(self):
        self.incoming, self.outgoing = asyncio.Queue(), queue.Queue()

    async def receive(self):
        return await self.incoming.get()

    async def send(self, text):
        self.outgoing.put(text)


class _PageEnd:
    def __init__(self, loop, channel):
        self._loop, self._channel = loop, channel

    def send(self, text):
        self._loop.call(self._channel.incoming.put, text)

    def recv(self, timeout):
        return self._channel.outgoing.get(timeout=timeout)
