"""The one way from a code and a token to a table."""

from starlette.requests import HTTPConnection

from cobblekey.server.api.guessing import Guesses
from cobblekey.server.api.rate_limit import address_of
from cobblekey.tables.codes import read_code
from cobblekey.tables.errors import NotFound, TooMany, Unidentified
from cobblekey.tables.registry import TableRegistry
from cobblekey.tables.snapshot import Caller
from cobblekey.tables.table import Table


def bearer(connection: HTTPConnection) -> str | None:
    header = connection.headers.get("authorization", "")
    scheme, _, token = header.partition(" ")
    # Another scheme is a proxy's password prompt, which a browser adds to every request.
    return token.strip() if scheme.lower() == "bearer" else None


async def enter(
    connection: HTTPConnection, typed: str, token: str | None, ticket: str | None = None
) -> tuple[Table, Caller]:
    lobby: TableRegistry = connection.app.state.lobby
    guesses: Guesses = connection.app.state.guesses
    code = read_code(typed)
    table = await lobby.find(code) if code else None
    caller = table.current.identify(token) if table else None
    # A refusal is worded far from here, and may name the table's cards.
    connection.state.table = table
    if table and caller and not caller.is_spectator:
        return table, caller
    if table and ticket and table.current.seat_for(ticket) is not None:
        return table, Caller()
    address = address_of(connection)
    if table is None or table.current.metadata.settings.private:
        too_many = guesses.miss(address)
        await guesses.wait_turn(address)
        raise TooMany("too_many_guesses") if too_many else NotFound("no_such_table")
    await guesses.wait_turn(address)
    if caller is None:
        raise Unidentified("token_wrong")
    return table, caller
