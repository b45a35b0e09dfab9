"""What a table knows only while the server runs: who is connected, and their reactions."""

import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from cobblekey.tables.errors import Forbidden, TooMany
from cobblekey.tables.snapshot import TableSnapshot

REACTIONS = ("hello", "nice", "wow", "oops", "thanks", "good_game")
REACTION_SECONDS = 2


class Presence:
    def __init__(self) -> None:
        self._sockets: Counter[int | None] = Counter()
        self._reacted: dict[int, float] = {}

    @contextmanager
    def attend(self, seat: int | None) -> Iterator[None]:
        self._sockets[seat] += 1
        try:
            yield
        finally:
            self._sockets[seat] -= 1

    def roll(self, now: TableSnapshot) -> dict[str, object]:
        """The seats that have a page open, and how many people are only watching."""
        seats = now.metadata.seats
        here = {number for number in range(len(seats)) if self._sockets[number]}
        # A shared device connects as one seat at a time.
        shared = {number for number, seat in enumerate(seats) if seat.shared}
        present = here | shared if here & shared else here
        return {"present": sorted(present), "watching": self._sockets[None]}

    def react(self, now: TableSnapshot, seat: int, in_teams: bool) -> None:
        if in_teams and now.status == "playing":
            raise Forbidden("no_signals")
        if time.monotonic() < self._reacted.get(seat, 0):
            raise TooMany("too_many_reactions")
        self._reacted[seat] = time.monotonic() + REACTION_SECONDS
