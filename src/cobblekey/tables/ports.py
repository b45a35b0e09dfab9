"""What tables need from their host: storage, somewhere to run slow work, and bots."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol, TypeVar

from cobblekey.core.json_types import RecordJson
from cobblekey.core.state import View
from cobblekey.tables.events import TableEvent, TableSetup

T = TypeVar("T")


class StoredTable(NamedTuple):
    setup: TableSetup
    start: RecordJson
    """The game's record when the table was made."""
    events: Sequence[TableEvent] = ()


class TableStore(Protocol):
    """A write returns once it is durable. Every method may raise ``StorageDown``."""

    async def add_table(
        self, code: str, table: StoredTable, request_id: str | None, scheduled: bool
    ) -> None:
        """``scheduled`` says whether a bot or a timer is due, so that a restart can resume it."""

    async def add_event(
        self, code: str, version: int, event: TableEvent, scheduled: bool | None
    ) -> None:
        """``scheduled`` is None when it is unchanged. A repeated version is ``AlreadyStored``."""

    async def load(self, code: str) -> StoredTable | None:
        """None for a table that never was, or has been erased."""

    async def is_used(self, code: str) -> bool:
        """An erased table's code stays used."""

    async def code_made_by(self, request_id: str) -> str | None: ...


class BotRunner(Protocol):
    async def choose(self, level: str, view: View) -> str | None:
        """The bot's move in notation. None if it failed, crashed or hung."""


class RunBlocking(Protocol):
    """Runs a function that may be slow, in a thread or another process. May raise ``StorageDown``.

    Work for a ``table`` must be picklable if it runs card code, and any other work always.
    It must change nothing, since it may be interrupted and begun again.
    """

    async def __call__(self, work: Callable[[], T], /, table: str | None = None) -> T: ...


async def run_inline(work: Callable[[], T], /, table: str | None = None) -> T:
    """A ``RunBlocking`` for a host with nobody else to keep waiting."""
    return work()
