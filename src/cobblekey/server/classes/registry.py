"""The classes in memory: making them, loading them on demand, and erasing them."""

import asyncio
import time
from weakref import WeakValueDictionary

from typing_extensions import TypedDict

from cobblekey.server.classes import rounds
from cobblekey.server.classes.classroom import Classroom
from cobblekey.server.classes.events import ClassSetup
from cobblekey.server.classes.state import ClassState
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
        room = self._rooms.get(code) or await self._load(code)
        if room is None or room.erased:
            return None
        self._last_used[room] = time.monotonic()
        return room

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
        while await self._store.load(code):
            code = new_code()
        setup = ClassSetup(
            name=name, key_hash=request.token_hash(TEACHER), receipt=request.receipt.to_json()
        )
        await self._store.add_class(code, setup, request.request_id)
        return code

    async def _load(self, code: str) -> Classroom | None:
        stored = await self._store.load(code)
        if stored is None:
            return None
        state = ClassState.replay(stored.setup, stored.events)
        room = self._rooms.setdefault(code, Classroom(code, state, self._store, self._tables))
        idle_since = time.monotonic() - IDLE_SECONDS
        self._last_used = {one: used for one, used in self._last_used.items() if used > idle_since}
        return room
