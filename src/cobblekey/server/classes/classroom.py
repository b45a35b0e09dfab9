"""A live class. Its events are serialised by a lock, and committed before they are applied."""

import asyncio
import time

from cobblekey.server.classes.claims import Claims
from cobblekey.server.classes.state import ClassEvent, ClassState
from cobblekey.server.storage.class_store import ClassStore
from cobblekey.tables.errors import AlreadyStored, NotFound
from cobblekey.tables.registry import TableRegistry

PRESENT_SECONDS = 90


class Classroom:
    """Hold ``lock`` from reading ``state`` until the events that follow from it are recorded."""

    def __init__(
        self, code: str, state: ClassState, store: ClassStore, tables: TableRegistry
    ) -> None:
        self.code = code
        self.state = state
        self.tables = tables
        self.lock = asyncio.Lock()
        self.erased = False
        self.awake_at = state.changed_at
        """When the time was last looked at for this class. See ``lesson_clock``."""
        self.timer: asyncio.Task[None] | None = None
        self.left_while_here: set[str] = set()
        """Hashes of the tokens that pupils gave up in class, since the teacher last readmitted."""
        self.claims = Claims()
        self._store = store
        self._last_seen: dict[int, float] = {}

    def mark_present(self, pupil: int) -> None:
        self._last_seen[pupil] = time.monotonic()

    def mark_absent(self, pupil: int) -> None:
        self._last_seen.pop(pupil, None)

    def is_present(self, pupil: int) -> bool:
        seen = self._last_seen.get(pupil)
        return seen is not None and time.monotonic() - seen < PRESENT_SECONDS

    async def record(self, *events: ClassEvent) -> None:
        if self.erased:
            raise NotFound("no_such_class")
        now = time.time()
        try:
            await self._store.add_events(self.code, self.state.event_count, events, now)
        except AlreadyStored:
            # A commit can succeed and still report a failure, so the store is the truth.
            self.state = await self._store.load(self.code) or self.state
            raise
        for event in events:
            self.state.apply(event, now)
