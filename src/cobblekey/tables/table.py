"""A table in memory. Its changes take turns: each is checked, stored, and only then told."""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from fastapi.concurrency import run_in_threadpool

from cobblekey.core import history
from cobblekey.core.state import State
from cobblekey.server.storage.store import Change, Store
from cobblekey.server.storage.writer import AlreadyStored
from cobblekey.tables.commands import PendingChange, in_time
from cobblekey.tables.errors import Refusal
from cobblekey.tables.player_view import Teller
from cobblekey.tables.presence import Presence
from cobblekey.tables.snapshot import TableSnapshot

T = TypeVar("T")

News = TableSnapshot | str | Refusal
"""A change, a message's text that is sent as it is and never stored, or a reason to leave."""

BACKLOG = 16


class Subscription:
    """The news that one listener has yet to take. A slow one loses the oldest."""

    def __init__(self) -> None:
        self._news: deque[News] = deque(maxlen=BACKLOG)
        self._arrived: asyncio.Future[None] | None = None
        self.taken_at = time.monotonic()
        self.own: TableSnapshot | None = None
        """What the listener's own last move led to."""

    def tell(self, news: News) -> None:
        # A heartbeat or a reaction must not push out the newest table.
        if len(self._news) < BACKLOG or not isinstance(news, str):
            self._news.append(news)
        if self._arrived and not self._arrived.done():
            self._arrived.set_result(None)

    async def next(self) -> News:
        if not self._news:
            self._arrived = asyncio.get_running_loop().create_future()
            await self._arrived
        self.taken_at = time.monotonic()
        return self._news.popleft()


class Table:
    def __init__(
        self, code: str, now: TableSnapshot, store: Store, on_change: Callable[["Table"], None]
    ) -> None:
        self.code = code
        self.current = now
        self.rules = now.state.view(None).rules
        self.has_card_code = "actions" in self.rules.material()
        self.watchers: set[Subscription] = set()
        self.teller = Teller(code, self.rules)
        self.company = Presence()
        self._past: list[State] = []
        self._store = store
        self._on_change = on_change
        self._turn = asyncio.Lock()

    async def compute(self, work: Callable[[], T]) -> T:
        """Do work that asks the rules. Card code can be slow, so it stays off the event loop."""
        return await run_in_threadpool(work) if self.has_card_code else work()

    async def change(
        self, rule: Callable[[TableSnapshot], PendingChange | None], by: Subscription | None = None
    ) -> TableSnapshot:
        """Make the change that ``rule`` finds for the newest moment, if it finds one."""
        async with self._turn:
            before = self.current
            ruling = await run_in_threadpool(rule, before) if self.has_card_code else rule(before)
            if ruling is None:
                return before
            ruling = in_time(before, ruling)
            change = Change(before.metadata.version + 1, ruling.kind, ruling.data)
            after = before.after(change, ruling.state)
            awake = None if after.awake == before.awake else after.awake
            try:
                await self._store.add_change(self.code, change, awake)
            except AlreadyStored:
                # A commit can succeed and still report a failure. The database is the truth.
                if stored := await self._store.table(self.code):
                    self._publish(await run_in_threadpool(TableSnapshot.replay, stored))
                raise
            if by:
                by.own = after
            self._publish(after)
            return after

    async def past(self) -> list[State]:
        """Every state of a finished game, from the deal on."""
        self.current.check_over()
        if not self._past:
            final = self.current.state
            past = await run_in_threadpool(lambda: list(history.states(final)))
            # A stop is no move, so only the table's own state knows of it.
            self._past = [*past[:-1], final]
        return self._past

    def broadcast(self, news: News) -> None:
        for watcher in self.watchers:
            watcher.tell(news)

    @contextmanager
    def watch(self) -> Iterator[Subscription]:
        watcher = Subscription()
        self.watchers.add(watcher)
        try:
            yield watcher
        finally:
            self.watchers.remove(watcher)

    def _publish(self, moment: TableSnapshot) -> None:
        self.current = moment
        self.broadcast(moment)
        self._on_change(self)
