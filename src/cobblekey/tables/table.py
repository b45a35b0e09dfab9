"""A live table. Changes are serialised by a lock, and committed before they are published."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TypeVar

from cobblekey.core import relinking
from cobblekey.tables import commands, player_view
from cobblekey.tables.errors import AlreadyStored, Refusal
from cobblekey.tables.messages import LegalMoves, TableBody
from cobblekey.tables.ports import RunBlocking, TableStore
from cobblekey.tables.presence import Presence
from cobblekey.tables.snapshot import Caller, TableSnapshot
from cobblekey.tables.subscription import Subscription, Update

T = TypeVar("T")


class Table:
    def __init__(
        self,
        snapshot: TableSnapshot,
        store: TableStore,
        run_blocking: RunBlocking,
        on_change: Callable[["Table"], None],
    ) -> None:
        self.code = snapshot.code
        self.rules = snapshot.rules
        self.current = snapshot
        self.presence = Presence()
        self.subscriptions: set[Subscription] = set()
        self._store = store
        self._run_blocking = run_blocking
        self._on_change = on_change
        self._lock = asyncio.Lock()

    async def compute(self, work: Callable[[], T]) -> T:
        """Do work that asks the rules. Card code can be slow, so it stays off the event loop."""
        return await self._run_blocking(work, self.code) if self.rules.has_card_code else work()

    async def change(
        self, command: commands.Command, sender: Subscription | None = None
    ) -> TableSnapshot:
        """Run a command on the newest snapshot, store its event, and publish the result."""
        async with self._lock:
            before = self.current
            pending = await self.compute(partial(command, before))
            if pending is None:
                return before
            # A command that ran in another process gives back a copy of the game.
            pending = pending._replace(state=relinking.rebase(pending.state, before.state))
            event, state = commands.finalize(before, pending)
            after = before.apply(event, state)
            unchanged = after.needs_scheduler == before.needs_scheduler
            scheduled = None if unchanged else after.needs_scheduler
            try:
                await self._store.add_event(self.code, after.version, event, scheduled)
            except AlreadyStored:
                # A commit can succeed and still report a failure, so the store is the truth.
                await self._reload()
                raise
            if sender:
                sender.own_change = after
            self._set_current(after)
            return after

    async def reload(self) -> None:
        async with self._lock:
            await self._reload()

    async def body(self, snapshot: TableSnapshot, caller: Caller, with_legal: bool) -> TableBody:
        """One of this table's snapshots, as a request is answered."""
        legal: LegalMoves = {}
        if with_legal:
            try:
                legal = await self.compute(partial(player_view.legal_moves, snapshot, caller))
            except Refusal:
                # The host has no time for the list, but a move that was stored must be answered.
                legal = {"legal": [], "legal_complete": False}
        return {**player_view.table_body(snapshot, caller, player_view.Instant.now()), **legal}

    def publish(self, update: Update) -> None:
        for subscription in self.subscriptions:
            subscription.put(update)

    @contextmanager
    def subscribe(self) -> Iterator[Subscription]:
        subscription = Subscription()
        self.subscriptions.add(subscription)
        try:
            yield subscription
        finally:
            self.subscriptions.remove(subscription)

    async def _reload(self) -> None:
        if stored := await self._store.load(self.code):
            replay = partial(TableSnapshot.replay, self.code, stored)
            self._set_current(await self._run_blocking(replay, self.code))

    def _set_current(self, snapshot: TableSnapshot) -> None:
        self.current = snapshot
        self.publish(snapshot)
        self._on_change(self)
