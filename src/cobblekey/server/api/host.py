"""The server's ``Host``: it adds classes, limits on strangers, and links for other devices."""

from collections.abc import Mapping

from starlette.requests import HTTPConnection

from cobblekey.core.errors import IllegalMove
from cobblekey.server.api import auth, invitations
from cobblekey.server.api.dependencies import services_of
from cobblekey.server.api.rate_limit import address_of
from cobblekey.server.classes import class_deck, table_access
from cobblekey.server.classes.attempts import record_attempt
from cobblekey.server.classes.classroom import Classroom
from cobblekey.server.language import language_of
from cobblekey.server.workers.budget import Budget, charging, finishing
from cobblekey.service.host import Host
from cobblekey.service.schemas import SharedLink
from cobblekey.tables.errors import Refusal
from cobblekey.tables.snapshot import Caller, TableSnapshot
from cobblekey.tables.subscription import Subscription
from cobblekey.tables.table import Table


class ServerHost(Host):
    def __init__(self, connection: HTTPConnection) -> None:
        services = services_of(connection)
        super().__init__(services.tables, services.shared, language_of(connection))
        self._connection = connection
        self._services = services
        self._room: Classroom | None = None

    async def open_table(self, code: str) -> Table | None:
        if table := await super().open_table(code):
            # The exception handlers have only the connection to find it by.
            self._connection.state.table = table
            self._room = await self._class_of(table)
        return table

    def identify(self, snapshot: TableSnapshot, token: str | None) -> Caller | None:
        if self._room:
            return table_access.caller_at(self._room.state, snapshot, token)
        return super().identify(snapshot, token)

    async def renew_names(self, table: Table) -> None:
        if self._room:
            await table_access.renew_names(self._room.state, table)

    async def throttle(self) -> None:
        await auth.throttle(self._connection)

    async def wrong_guess(self, refusal: Refusal) -> Refusal:
        return await auth.wrong_guess(self._connection, refusal)

    async def submit_move(
        self, table: Table, seat: int, version: int, move: str, sender: Subscription | None = None
    ) -> TableSnapshot:
        """At a class's table the move is also recorded, right or wrong."""
        # A request has its budget already. On a socket each move gets one.
        budget = charging(Budget(address_of(self._connection))) if sender else finishing()
        classes = self._services.classes
        with self._services.waiting_moves.hold(table.code), budget:
            # Finding the class brings the table up to date, should the lesson have ended meanwhile.
            await self._class_of(table)
            asked = table.current
            try:
                after = await super().submit_move(table, seat, version, move, sender)
            except IllegalMove as refusal:
                # Only a refusal that names a line of code is a fault of reading.
                if "line" in refusal.facts:
                    await record_attempt(classes, table, asked, seat, move)
                raise
            await record_attempt(classes, table, asked, seat, move)
            return after

    async def record_hint(self, table: Table, asked: TableSnapshot, seat: int, move: str) -> None:
        await record_attempt(self._services.classes, table, asked, seat, move, hinted=True)

    def material_to_draw(self, table: Table) -> Mapping[str, object]:
        material = super().material_to_draw(table)
        return class_deck.with_authors(self._room.state, material) if self._room else material

    async def link_to(self, path: str) -> SharedLink:
        return await invitations.link_to(self._connection, path)

    async def check_health(self) -> None:
        await self._services.store.check_health()

    async def _class_of(self, table: Table) -> Classroom | None:
        code = table.current.metadata.settings.classroom
        return await self._services.classes.find(code) if code else None
