"""Every class of this server. A class's events take turns: each is stored, and then it counts."""

import asyncio
import time
from collections.abc import Iterable
from typing import Any
from weakref import WeakValueDictionary

from cobblekey.server.classes.state import ClassState
from cobblekey.server.storage.class_store import ClassStore, Event
from cobblekey.server.storage.writer import AlreadyStored
from cobblekey.tables.codes import new_code
from cobblekey.tables.errors import NotFound
from cobblekey.tables.registry import TableRegistry
from cobblekey.tables.tokens import Claim, digest

TEACHER = "teacher"
PRESENT_SECONDS = 90
IDLE_SECONDS = 3600

News = tuple[str, dict[str, Any]]


class Classroom:
    """Hold ``lock`` from checking the register until the events that follow are recorded."""

    def __init__(
        self, code: str, state: ClassState, store: ClassStore, lobby: TableRegistry
    ) -> None:
        self.code, self.state, self.lobby = code, state, lobby
        self.lock = asyncio.Lock()
        self.erased = False
        self.seen: dict[int, float] = {}
        self._store = store

    def is_present(self, pupil: int) -> bool:
        return time.monotonic() - self.seen.get(pupil, -1e9) < PRESENT_SECONDS

    async def record(self, *news: News) -> None:
        if self.erased:
            raise NotFound("no_such_class")
        events = [Event(time.time(), kind, data) for kind, data in news]
        try:
            await self._store.add_events(self.code, self.state.events, events)
        except AlreadyStored:
            # A commit can succeed and still report a failure. The database is the truth.
            if stored := await self._store.load(self.code):
                self.state = _replayed(*stored)
            raise
        for event in events:
            self.state.apply(event)


class ClassRegistry:
    def __init__(self, store: ClassStore, lobby: TableRegistry) -> None:
        self.store, self._lobby = store, lobby
        self._rooms: WeakValueDictionary[str, Classroom] = WeakValueDictionary()
        self._recent: dict[Classroom, float] = {}
        self._opening = asyncio.Lock()

    async def create(self, name: str, claim: Claim) -> Classroom:
        """A new class, or the one that this same claim made before."""
        request = claim.receipt.key_hash if claim.repeatable else None
        async with self._opening:
            code = (request and await self.store.code_made_by(request)) or ""
            if not code:
                while await self.store.load(code := new_code()):
                    pass
                key_hash = digest(claim.token(claim.receipt, TEACHER))
                setup = {"name": name, "key_hash": key_hash, "receipt": claim.receipt._asdict()}
                await self.store.add_class(code, setup, request)
        room = await self.find(code)
        if room is None or not claim.repeats(room.state.receipt):
            raise NotFound("no_such_class")
        return room

    async def find(self, code: str) -> Classroom | None:
        room = self._rooms.get(code)
        if room is None and (stored := await self.store.load(code)):
            loaded = Classroom(code, _replayed(*stored), self.store, self._lobby)
            room = self._rooms.setdefault(code, loaded)
            idle_since = time.monotonic() - IDLE_SECONDS
            self._recent = {one: used for one, used in self._recent.items() if used > idle_since}
        if room is None or room.erased:
            return None
        self._recent[room] = time.monotonic()
        return room

    async def erase(self, room: Classroom) -> None:
        codes = await self.store.table_codes(room.code)
        await self.store.erase(room.code)
        room.erased = True
        self._recent.pop(room, None)
        for code in codes:
            self._lobby.forget(code)


def _replayed(setup: dict[str, Any], events: Iterable[Event]) -> ClassState:
    state = ClassState(setup)
    for event in events:
        state.apply(event)
    return state
