"""Routes that make a table, read it, and invite others to it."""

import json
from typing import Annotated

from fastapi import APIRouter, Depends, Request
from fastapi.concurrency import run_in_threadpool
from pydantic import Field
from typing_extensions import TypedDict

from cobblekey.server.api.auth import AtTable, AtWholeTable
from cobblekey.server.api.dependencies import ServicesDep, limit_creation
from cobblekey.server.api.invitations import Invitation, link_to
from cobblekey.server.api.schemas import Body, Key, Name, Word
from cobblekey.tables import creation
from cobblekey.tables.creation import CreatedTable, SeatSpec, TableSpec
from cobblekey.tables.events import HelpLevel
from cobblekey.tables.messages import Reaction, TableBody
from cobblekey.tables.metadata import HINT_STEPS, TableSettings
from cobblekey.tables.tokens import TokenRequest

router = APIRouter(prefix="/tables")


class NewSeat(Body):
    name: Name | None = None
    bot: Word | None = None
    shared: bool = False


class NewTable(Body):
    game: Word
    seats: Annotated[list[NewSeat], Field(max_length=100)]
    options: dict[str, object] = Field(default_factory=dict)
    private: bool = False
    answer_seconds: Annotated[float, Field(ge=1, le=600)] | None = 10
    turn_seconds: Annotated[float, Field(ge=1, le=3600)] | None = None
    help: HelpLevel | None = None
    hints: bool = True
    hint_steps: Annotated[int, Field(ge=HINT_STEPS - 1, le=HINT_STEPS)] = HINT_STEPS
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
        later = ("keys_face_down", "hint_steps")
        unused = {
            name for name in later if getattr(self, name) == NewTable.model_fields[name].default
        }
        return json.dumps(self.model_dump(exclude=unused), sort_keys=True)


class NewReaction(Body):
    reaction: Word


class SentReaction(TypedDict):
    reaction: Reaction


class Rematch(TypedDict):
    code: str


@router.post("", status_code=201, dependencies=[Depends(limit_creation)])
async def create_table(
    body: NewTable, services: ServicesDep, idempotency_key: Key = None
) -> CreatedTable:
    """Make a table. Play starts when no seat is open."""
    request = TokenRequest(idempotency_key, await run_in_threadpool(body.content))
    return await creation.create_table(services.tables, body.spec(), request)


@router.get("/{code}")
async def read_table(access: AtWholeTable, legal: bool = True, covered: bool = False) -> TableBody:
    """The table as the caller may see it. With ``covered``, a seat is sent no hand."""
    table, caller = access
    return await table.body(table.current, caller.covered() if covered else caller, legal)


@router.get("/{code}/invite")
async def invite_to_table(request: Request, access: AtTable) -> Invitation:
    """A link and a QR code that work on another device, if any can."""
    code = access.table.code
    return {"code": code, **await link_to(request, f"/t/{code}")}


@router.post("/{code}/reactions")
async def react(access: AtTable, body: NewReaction) -> SentReaction:
    """Show everyone at the table one of a few fixed reactions."""
    table, caller = access
    message = table.presence.react(table.current, caller.own_seat(), body.reaction)
    table.publish(message)
    return {"reaction": message["reaction"]}


@router.post("/{code}/rematch", dependencies=[Depends(limit_creation)])
async def rematch(access: AtTable, services: ServicesDep) -> Rematch:
    """Offer or accept a new game with the same seats and tokens. It starts when all have come."""
    new = await creation.rematch(services.tables, access.table, access.caller)
    return {"code": new.code}
