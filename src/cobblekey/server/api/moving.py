"""A person's move, whether it comes in a request or over the live socket."""

from starlette.requests import HTTPConnection

from cobblekey.core.errors import IllegalMove
from cobblekey.server.api.dependencies import services_of
from cobblekey.server.api.schemas import SentMove
from cobblekey.server.classes.attempts import record_attempt
from cobblekey.tables import commands
from cobblekey.tables.snapshot import TableSnapshot
from cobblekey.tables.table import Subscription, Table


async def make_move(
    connection: HTTPConnection,
    table: Table,
    seat: int,
    sent: SentMove,
    by: Subscription | None = None,
) -> TableSnapshot:
    """Return once the move is stored. At a class's table, a wrong play is evidence too."""
    asked = table.current
    try:
        after = await table.change(
            lambda now: commands.sent_move(now, table.rules, seat, sent.version, sent.move), by
        )
    except IllegalMove as refusal:
        if "line" in refusal.facts:
            await record_attempt(services_of(connection).classes, table, asked, seat, sent.move)
        raise
    if asked.metadata.settings.classroom:
        await record_attempt(services_of(connection).classes, table, asked, seat, sent.move)
    return after
