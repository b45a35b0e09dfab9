"""A table's state machine, driven in-process with no store, lock or server."""

import json

from cobblekey.tables import commands
from cobblekey.tables.metadata import Seat, TableMetadata, TableSettings
from cobblekey.tables.player_view import Instant, table_body
from cobblekey.tables.ports import StoredTable
from cobblekey.tables.snapshot import Caller, TableSnapshot
from cobblekey.tables.tokens import Receipt, digest

CODE = "CDFHJKMN"
HOST = Caller(is_host=True)


def person(number, **more):
    return Seat(f"Player {number}", token_hash=digest(f"token {number}"), **more)


class Machine:
    def __init__(self, state, seats=None, **settings):
        seats = tuple(seats or map(person, range(state.players)))
        metadata = TableMetadata(
            seats, digest("host"), Receipt("key", "content", "salt"), TableSettings(**settings)
        )
        self.current = TableSnapshot(CODE, metadata, state)
        self.stored = StoredTable(metadata.to_setup(), state.record(), [])

    def run(self, command, *arguments):
        """The event that a command stores, or None."""
        pending = command(self.current, *arguments)
        if pending is None:
            return None
        event, state = commands.finalize(self.current, pending)
        self.current = self.current.apply(event, state)
        self.stored.events.append(event)
        return event

    def move(self, seat, notation, version=None):
        version = self.current.version if version is None else version
        return self.run(commands.submit_move, seat, version, notation)

    def body(self, seat=None, seconds=0):
        now = Instant(self.current.waiting_since + seconds, 0)
        return table_body(self.current, Caller(seat), now)

    def replayed(self):
        """The snapshot that a restart would load."""
        return TableSnapshot.replay(CODE, StoredTable(*json.loads(json.dumps(self.stored))))
