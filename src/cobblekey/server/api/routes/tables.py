"""Routes that set up a table."""

import json
from collections.abc import Mapping
from dataclasses import asdict

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool

from cobblekey.bots import LEVELS
from cobblekey.core import start, validate
from cobblekey.core.rules import AnyRules
from cobblekey.games import GAMES
from cobblekey.server.api.dependencies import limit_creation, services_of
from cobblekey.server.api.responses import reply
from cobblekey.server.api.schemas import Key, NewSeat, NewTable
from cobblekey.tables.errors import Refusal
from cobblekey.tables.metadata import Seat, TableSettings
from cobblekey.tables.registry import HOST, Plan, TableRegistry
from cobblekey.tables.tokens import Claim

router = APIRouter()


@router.get("/games")
def games() -> Response:
    """The games with their player counts and options, and the bots' levels."""
    listed = [
        {
            "game": name,
            "players": rules.player_counts,
            "options": [asdict(option) for option in rules.known_options],
        }
        for name, rules in GAMES.items()
    ]
    return reply({"games": listed, "bots": LEVELS})


@router.post("/tables", status_code=201)
async def create(request: Request, body: NewTable, idempotency_key: Key = None) -> Response:
    """Make a table. Play starts when no seat is open."""
    lobby: TableRegistry = services_of(request).tables
    await limit_creation(request)
    plan = await run_in_threadpool(_plan, body)
    claim = Claim(idempotency_key, json.dumps(body.model_dump(), sort_keys=True))
    table = await lobby.create(plan, claim)
    receipt = table.current.metadata.receipt
    tokens = [seat.name and claim.token(receipt, number) for number, seat in enumerate(plan.seats)]
    made = {"code": table.code, "host_token": claim.token(receipt, HOST), "tokens": tokens}
    return reply(made, 201)


def check_options(game: type[AnyRules], options: Mapping[str, object]) -> None:
    if "seed" in options:
        raise Refusal("option_seed")
    if not isinstance(options.get(game.material_option, {}), dict):
        raise Refusal("option_file", option=game.material_option)


def _plan(body: NewTable) -> Plan:
    game = GAMES[validate.choice(body.game, "game", GAMES)]
    check_options(game, body.options)
    seats = [_seat(seat) for seat in body.seats]
    state = start.deal(game, len(seats), None, body.options)
    return Plan(state, seats, TableSettings(**body.model_dump(include=set(TableSettings._fields))))


def _seat(wanted: NewSeat) -> Seat:
    if wanted.bot is None:
        return Seat(name=wanted.name, shared=wanted.shared and wanted.name is not None)
    if wanted.name is not None:
        raise Refusal("seat_name_and_bot")
    return Seat(bot=validate.choice(wanted.bot, "bot", LEVELS))
