"""Routes that make a table, read it, and invite others to it."""

import json
from dataclasses import field
from typing import Annotated

from annotated_types import Ge, Le, MaxLen
from typing_extensions import TypedDict

from cobblekey.service.access import TableAccess
from cobblekey.service.host import Host
from cobblekey.service.routing import Router
from cobblekey.service.schemas import Invitation, RequestBody, Word
from cobblekey.tables import creation
from cobblekey.tables.creation import CreatedTable, SeatSpec, TableSpec
from cobblekey.tables.events import HelpLevel
from cobblekey.tables.messages import Reaction, TableBody
from cobblekey.tables.metadata import HINT_STEPS, TableSettings
from cobblekey.tables.names import clean_name
from cobblekey.tables.tokens import TokenRequest

router = Router("/api/tables")


class NewSeat(RequestBody):
    name: str | None = None
    bot: Word | None = None
    shared: bool = False

    def __post_init__(self) -> None:
        if self.name is not None:
            self.name = clean_name(self.name)


class NewTable(RequestBody):
    game: Word
    seats: Annotated[list[NewSeat], MaxLen(100)]
    options: dict[str, object] = field(default_factory=dict)
    private: bool = False
    answer_seconds: Annotated[float, Ge(1), Le(600)] | None = 10
    turn_seconds: Annotated[float, Ge(1), Le(3600)] | None = None
    help: HelpLevel | None = None
    hints: bool = True
    hint_steps: Annotated[int, Ge(HINT_STEPS - 1), Le(HINT_STEPS)] = HINT_STEPS
    keys_face_down: bool = False

    def spec(self) -> TableSpec:
        seats = [SeatSpec(seat.name, seat.bot, seat.shared) for seat in self.seats]
        settings = TableSettings(
            private=self.private,
            answer_seconds=self.answer_seconds,
            turn_seconds=self.turn_seconds,
            help=self.help,
            hints=self.hints,
            hint_steps=self.hint_steps,
            keys_face_down=self.keys_face_down,
        )
        return TableSpec(self.game, seats, self.options, settings)

    def content(self) -> str:
        """What a repeated request must match. Stored receipts predate the later settings."""
        given = {**vars(self), "seats": [vars(seat) for seat in self.seats]}
        for later in ("keys_face_down", "hint_steps"):
            if given[later] == getattr(NewTable, later):
                del given[later]
        return json.dumps(given, sort_keys=True)


class NewReaction(RequestBody):
    reaction: Word


class SentReaction(TypedDict):
    reaction: Reaction


class Rematch(TypedDict):
    code: str


@router.post("", status=201, creates=True)
async def create_table(
    host: Host, body: NewTable, idempotency_key: str | None = None
) -> CreatedTable:
    """Make a table. Play starts when no seat is open."""
    request = TokenRequest(idempotency_key, await host.executor.in_thread(body.content))
    return await creation.create_table(host.tables, body.spec(), request)


@router.get("/{code}", sends_deck=True)
async def read_table(access: TableAccess, legal: bool = True, covered: bool = False) -> TableBody:
    """The table as the caller may see it. With ``covered``, a seat is sent no hand."""
    table, caller = access
    return await table.body(table.current, caller.covered() if covered else caller, legal)


@router.get("/{code}/invite")
async def invite_to_table(host: Host, access: TableAccess) -> Invitation:
    """A link and a QR code that work on another device, if any can."""
    code = access.table.code
    return {"code": code, **await host.link_to(f"/t/{code}")}


@router.post("/{code}/reactions")
async def react(access: TableAccess, body: NewReaction) -> SentReaction:
    """Show everyone at the table one of a few fixed reactions."""
    table, caller = access
    message = table.presence.react(table.current, caller.own_seat(), body.reaction)
    table.publish(message)
    return {"reaction": message["reaction"]}


@router.post("/{code}/rematch", creates=True)
async def rematch(host: Host, access: TableAccess) -> Rematch:
    """Offer or accept a new game with the same seats and tokens. It starts when all have come."""
    new = await creation.rematch(host.tables, access.table, access.caller)
    return {"code": new.code}
