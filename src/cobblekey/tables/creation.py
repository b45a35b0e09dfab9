"""Making a table: from a host's order, from a record, or as a rematch."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from typing_extensions import TypedDict

from cobblekey import bots
from cobblekey.core import start, validate
from cobblekey.core.errors import excerpt
from cobblekey.core.rules import AnyRules
from cobblekey.core.state import State
from cobblekey.games import GAMES, from_record
from cobblekey.tables import seats
from cobblekey.tables.commands import PendingChange
from cobblekey.tables.errors import Refusal
from cobblekey.tables.metadata import Seat, TableMetadata, TableSettings
from cobblekey.tables.names import MAX_NAME
from cobblekey.tables.registry import TableRegistry
from cobblekey.tables.snapshot import Caller, TableSnapshot
from cobblekey.tables.table import Table
from cobblekey.tables.tokens import HOST, TokenRequest


class SeatSpec(NamedTuple):
    """A person's name, a bot's level, or neither for an open seat."""

    name: str | None = None
    bot: str | None = None
    shared: bool = False


class TableSpec(NamedTuple):
    game: str
    seats: Sequence[SeatSpec]
    options: Mapping[str, object]
    settings: TableSettings


class CreatedTable(TypedDict):
    code: str
    host_token: str
    tokens: list[str | None]


async def create_table(
    registry: TableRegistry, spec: TableSpec, request: TokenRequest
) -> CreatedTable:
    check_options(spec.game, spec.options)
    seated = [_seat(spec.game, seat) for seat in spec.seats]
    state = await deal(registry, spec.game, len(seated), spec.options)
    return await create_from_state(registry, state, seated, spec.settings, request)


async def create_from_record(
    registry: TableRegistry, record: Mapping[str, object], request: TokenRequest
) -> CreatedTable:
    """A finished table with nobody at it, for a replay. An unfinished game counts as stopped."""
    state = await registry.run_blocking(partial(from_record, record))
    finished = state if state.is_over else state.stop()
    seated = _recorded_seats(record, state.players)
    return await create_from_state(registry, finished, seated, TableSettings(), request)


def _recorded_seats(record: Mapping[str, object], players: int) -> list[Seat]:
    """Only the arena's records say who played."""
    match record:
        case {"arena": {"bots": list(labels)}} if len(labels) == players:
            return [Seat(excerpt(label, MAX_NAME - 1), program=True) for label in labels]
    return [Seat()] * players


async def create_from_state(
    registry: TableRegistry,
    state: State,
    seated: Sequence[Seat],
    settings: TableSettings,
    request: TokenRequest,
) -> CreatedTable:
    """Each person's seat is given a token. A repeated request gets its first answer again."""
    with_tokens = tuple(
        seat._replace(token_hash=request.token_hash(number))
        if seat.name and not seat.program
        else seat
        for number, seat in enumerate(seated)
    )
    metadata = TableMetadata(with_tokens, request.token_hash(HOST), request.receipt, settings)
    table = await registry.add(state, metadata, request.request_id)
    receipt = table.current.metadata.receipt
    request.check_same_content(receipt)
    return {
        "code": table.code,
        "host_token": request.token(receipt, HOST),
        "tokens": [
            request.token(receipt, n) if seat.token_hash else None
            for n, seat in enumerate(with_tokens)
        ],
    }


async def rematch(registry: TableRegistry, table: Table, caller: Caller) -> Table:
    """Offer or accept the one table that follows another, with the same seats and tokens."""
    seat, old = caller.own_seat(), table.current.metadata
    table.current.check_not_in_class()
    table.current.check_over()
    state = await deal_again(registry, table.rules, table.code)
    awaited = tuple(_rematch_seat(one, number == seat) for number, one in enumerate(old.seats))
    metadata = TableMetadata(awaited, old.host_hash, old.receipt, old.settings)
    new = await registry.add(state, metadata, f"rematch/{table.code}")
    # A token that has since left the new table speaks for nobody there.
    if new.current.metadata.seats[seat].token_hash == old.seats[seat].token_hash:
        await new.change(lambda snapshot: seats.arrive(snapshot, seat))
    await table.change(lambda snapshot: _offer_rematch(snapshot, new.code))
    return new


def check_options(game: str, options: Mapping[str, object]) -> None:
    """A seed would tell its sender every hand, and a path would read the host's files."""
    material_option = GAMES[validate.choice(game, "game", GAMES)].material_option
    if "seed" in options:
        raise Refusal("option_seed")
    if not isinstance(options.get(material_option, {}), dict):
        raise Refusal("option_file", option=material_option)


async def deal(
    registry: TableRegistry, game: str, players: int, options: Mapping[str, object]
) -> State:
    """Reading a deck can take seconds. The standard one has been read already."""
    work = partial(start.deal, GAMES[game], players, None, options)
    has_own_deck = GAMES[game].material_option in options
    return await registry.run_blocking(work) if has_own_deck else work()


async def deal_again(registry: TableRegistry, rules: AnyRules, code: str) -> State:
    """A new game with the same cards and options, for the table or class with this code."""
    return await registry.run_blocking(partial(start.deal_by, rules, None), code)


def _seat(game: str, spec: SeatSpec) -> Seat:
    if spec.bot is None:
        return Seat(name=spec.name, shared=spec.shared and spec.name is not None)
    if spec.name is not None:
        raise Refusal("seat_name_and_bot")
    return Seat(bot=validate.choice(spec.bot, "bot", bots.levels_for(game)))


def _rematch_seat(old: Seat, is_asking: bool) -> Seat:
    """A stand-in keeps an absent person's seat, or the table would wait for them for ever."""
    if old.program and not is_asking:
        # It ended with its game, so its seat is open for it to join again.
        return Seat()
    seat = Seat(old.name, None if is_asking else old.bot, old.token_hash, shared=old.shared)
    return seat._replace(awaited=seat.is_person, program=old.program)


def _offer_rematch(snapshot: TableSnapshot, code: str) -> PendingChange | None:
    if snapshot.metadata.rematch:
        return None
    return PendingChange({"type": "rematch", "code": code}, snapshot.state)
