"""Authentication at a table: from a code and a token to the table, and who the caller is there."""

from typing import NamedTuple

from cobblekey.service.host import Host
from cobblekey.tables.codes import read_code
from cobblekey.tables.errors import NotFound, Unauthorized
from cobblekey.tables.snapshot import Caller
from cobblekey.tables.table import Table


class TableAccess(NamedTuple):
    table: Table
    caller: Caller


async def authenticate(
    host: Host, typed_code: str, token: str | None, ticket: str | None = None
) -> TableAccess:
    """Without a token the caller is a spectator. A seat's ticket also opens a private table."""
    code = read_code(typed_code)
    table = await host.open_table(code) if code else None
    if table is None:
        raise await host.wrong_guess(NotFound("no_such_table"))
    caller = host.identify(table.current, token)
    if caller and not caller.is_spectator:
        await host.renew_names(table)
        return TableAccess(table, caller)
    if ticket and table.current.seat_for(ticket) is not None:
        return TableAccess(table, Caller())
    if table.current.metadata.settings.private:
        raise await host.wrong_guess(NotFound("no_such_table"))
    await host.throttle()
    if caller is None:
        raise Unauthorized("token_wrong")
    return TableAccess(table, caller)
