"""The classes in memory: making them, loading them on demand, and erasing them."""

import asyncio
import time
from weakref import WeakValueDictionary

from typing_extensions import TypedDict

from cobblekey.server.classes import lesson_clock, rounds
from cobblekey.server.classes.classroom import Classroom
from cobblekey.server.classes.events import ClassSetup
from cobblekey.server.storage.class_store import ClassName, ClassStore
from cobblekey.tables.codes import new_code
from cobblekey.tables.errors import NotFound
from cobblekey.tables.registry import TableRegistry
from cobblekey.tables.tokens import TokenRequest

TEACHER = "teacher"
IDLE_SECONDS = 3600


class ClassKey(TypedDict):
    code: str
    key: str
    """The teacher's token."""


class ClassRegistry:
    def __init__(self, store: ClassStore, tables: TableRegistry) -> None:
        self._store = store
        self._tables = tables
        # A class stays in memory while it is recent or anything uses it, so no code ever has two.
        self._rooms: WeakValueDictionary[str, Classroom] = WeakValueDictionary()
        self._last_used: dict[Classroom, float] = {}
        self._loading: dict[str, asyncio.Task[Classroom | None]] = {}
        self._creating = asyncio.Lock()

    async def create(self, name: str, request: TokenRequest) -> ClassKey:
        """A new class, or the one that this same request made before."""
        async with self._creating:
            request_id = request.request_id
            earlier = await self._store.code_made_by(request_id) if request_id else None
            code = earlier or await self._add(name, request)
        room = await self.find(code)
        if room is None:
            raise NotFound("no_such_class")
        request.check_same_content(room.state.receipt)
        return {"code": code, "key": request.token(room.state.receipt, TEACHER)}

    async def find(self, code: str) -> Classroom | None:
        """The class as it stands now. Never call it while holding that class's lock."""
        room = self._rooms.get(code) or await self._load_once(code)
        if room is None or room.erased:
            return None
        self._last_used[room] = time.monotonic()
        if lesson_clock.due_events(room.state, room.awake_at, time.time()):
            async with room.lock:
                await rounds.reconcile_tables(room)
        return room

    def close(self) -> None:
        for task in [*self._loading.values(), *(room.timer for room in self._rooms.values())]:
            if task:
                task.cancel()

    async def names(self) -> list[ClassName]:
        return await self._store.names()

    async def erase(self, room: Classroom) -> None:
        """Delete a class with its pupils, its games and its report."""
        async with room.lock:
            # Stopping the games first keeps bots from writing to tables that are being erased.
            await room.record({"type": "end"})
            await rounds.reconcile_tables(room)
            codes = await self._store.table_codes(room.code)
            await self._store.erase(room.code)
            room.erased = True
            self._last_used.pop(room, None)
            for code in codes:
                self._tables.forget(code)

    async def _add(self, name: str, request: TokenRequest) -> str:
        code = new_code()
        while await self._store.has_class(code):
            code = new_code()
        setup = ClassSetup(
            name=name, key_hash=request.token_hash(TEACHER), receipt=request.receipt.to_json()
        )
        await self._store.add_class(code, setup, request.request_id)
        return code

    async def _load_once(self, code: str) -> Classroom | None:
        """All who ask share one load, which goes on even if they leave."""
        if code not in self._loading:
            self._loading[code] = asyncio.create_task(self._load(code))
        return await asyncio.shield(self._loading[code])

    async def _load(self, code: str) -> Classroom | None:
        try:
            state = await self._store.load(code)
        finally:
            del self._loading[code]
        if state is None:
            return None
        room = self._rooms[code] = Classroom(code, state, self._store, self._tables)
        self._last_used[room] = time.monotonic()
        idle_since = time.monotonic() - IDLE_SECONDS
        self._last_used = {one: used for one, used in self._last_used.items() if used > idle_since}
        return room
