"""A person's move, whether it comes in a request or over the live socket."""

from starlette.requests import HTTPConnection

from cobblekey.core.errors import IllegalMove
from cobblekey.server.api.bodies import SentMove
from cobblekey.server.classes.evidence import witness
from cobblekey.server.tables import referee
from cobblekey.server.tables.moment import Moment
from cobblekey.server.tables.table import Table, Watcher


async def make_move(
    connection: HTTPConnection, table: Table, seat: int, sent: SentMove, by: Watcher | None = None
) -> Moment:
    """Return once the move is stored. At a class's table, a wrong play is evidence too."""
    asked = table.now
    try:
        after = await table.change(
            lambda now: referee.sent_move(now, table.rules, seat, sent.version, sent.move), by
        )
    except IllegalMove as refusal:
        if "line" in refusal.facts:
            await witness(connection.app.state.school, table, asked, seat, sent.move)
        raise
    if asked.ledger.terms.classroom:
        await witness(connection.app.state.school, table, asked, seat, sent.move)
    return after
