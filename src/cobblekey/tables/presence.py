"""What a table keeps only in memory: who is connected, and when each seat last reacted."""

import time
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import get_args

from cobblekey.core import validate
from cobblekey.tables.errors import Forbidden, TooManyRequests
from cobblekey.tables.messages import HeartbeatMessage, Reaction, ReactionMessage
from cobblekey.tables.snapshot import TableSnapshot
from cobblekey.tables.tokens import digest

REACTIONS: dict[str, Reaction] = {name: name for name in get_args(Reaction)}
REACTION_SECONDS = 2


class Presence:
    def __init__(self) -> None:
        self._sockets: Counter[tuple[str, ...]] = Counter()
        self._may_react_at: dict[int, float] = {}

    @contextmanager
    def connected(self, tokens: Iterable[str]) -> Iterator[None]:
        """Count a socket for as long as it is open. A shared device has several seats' tokens."""
        socket = Counter([tuple(map(digest, tokens))])
        self._sockets += socket
        try:
            yield
        finally:
            self._sockets -= socket

    def heartbeat(self, snapshot: TableSnapshot) -> HeartbeatMessage:
        """The seats that have a page open, and how many people are only watching."""
        seats = snapshot.metadata.seats
        present: set[int] = set()
        watching = 0
        for hashes, count in self._sockets.items():
            held = {number for number, seat in enumerate(seats) if seat.token_hash in hashes}
            present |= held
            if not held:
                watching += count
        # A client may connect as only one of its shared seats.
        shared = {number for number, seat in enumerate(seats) if seat.shared}
        if present & shared:
            present |= shared
        return {"type": "beat", "present": sorted(present), "watching": watching}

    def react(self, snapshot: TableSnapshot, seat: int, name: str) -> ReactionMessage:
        reaction = REACTIONS[validate.choice(name, "reaction", REACTIONS)]
        has_teams = len(snapshot.rules.teams()) < snapshot.rules.players
        # Teammates could use reactions to signal their cards.
        if has_teams and snapshot.status == "playing":
            raise Forbidden("no_signals")
        if time.monotonic() < self._may_react_at.get(seat, 0):
            raise TooManyRequests("too_many_reactions")
        self._may_react_at[seat] = time.monotonic() + REACTION_SECONDS
        return {"type": "reaction", "seat": seat, "reaction": reaction}
