"""What a route needs from wherever it runs."""

from collections.abc import Mapping
from functools import partial

from cobblekey.service.schemas import SharedLink
from cobblekey.service.shared_work import SharedWork
from cobblekey.tables import commands
from cobblekey.tables.errors import Refusal
from cobblekey.tables.registry import TableRegistry
from cobblekey.tables.snapshot import Caller, TableSnapshot
from cobblekey.tables.subscription import Subscription
from cobblekey.tables.table import Table


class Host:
    """One is made for each request or socket.

    As it stands it is a lone device, which has no classes and no strangers to hold back. The
    server's subclass adds those.
    """

    def __init__(self, tables: TableRegistry, shared: SharedWork, language: str) -> None:
        self.tables = tables
        self.shared = shared
        self.executor = shared.executor
        self.language = language
        self.table: Table | None = None
        """The table that was opened. An error needs its deck, to translate the cards it names."""

    async def open_table(self, code: str) -> Table | None:
        self.table = await self.tables.find(code)
        return self.table

    def identify(self, snapshot: TableSnapshot, token: str | None) -> Caller | None:
        """Who a token is at the table that was opened. None for a wrong one."""
        return snapshot.identify(token)

    async def renew_names(self, table: Table) -> None:
        """Bring the seats' names up to date, if they are kept anywhere else."""

    async def throttle(self) -> None:
        """Wait, if the caller has tried too many wrong codes."""

    async def wrong_guess(self, refusal: Refusal) -> Refusal:
        """Count a wrong code, and return the error to raise for it."""
        return refusal

    async def submit_move(
        self, table: Table, seat: int, version: int, move: str, sender: Subscription | None = None
    ) -> TableSnapshot:
        """Make a person's move. ``sender`` is the socket that it came by, if any."""
        command = partial(commands.submit_move, seat=seat, version=version, text=move)
        return await table.change(command, sender)

    async def record_hint(self, table: Table, asked: TableSnapshot, seat: int, move: str) -> None:
        """Note the move that a hint pointed to, if anyone follows the player's progress."""

    def material_to_draw(self, table: Table) -> Mapping[str, object]:
        """The deck of the table that was opened, with whatever else its cards' faces show."""
        return table.rules.material()

    async def link_to(self, path: str) -> SharedLink:
        """A link to a page that works on another device."""
        return {"url": None, "qr": None, "hosting": False}

    async def check_health(self) -> None:
        """Raises ``StorageDown`` while the store is known to be failing."""
