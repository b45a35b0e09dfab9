"""Routes that set up a table."""

import json
from collections.abc import Mapping
from dataclasses import asdict

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool

from cobblekey.bots import LEVELS
from cobblekey.core import fields, start
from cobblekey.core.rules import AnyRules
from cobblekey.games import GAMES
from cobblekey.server.api.bodies import Key, NewSeat, NewTable
from cobblekey.server.api.replies import reply
from cobblekey.server.refusals import Refusal
from cobblekey.server.tables.ledger import Seat, Terms
from cobblekey.server.tables.lobby import HOST, Lobby, Plan
from cobblekey.server.tables.tokens import Claim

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
    lobby: Lobby = request.app.state.lobby
    request.app.state.foundings.count(request)
    plan = await run_in_threadpool(_plan, body)
    claim = Claim(idempotency_key, json.dumps(body.model_dump(), sort_keys=True))
    table = await lobby.create(plan, claim)
    receipt = table.now.ledger.receipt
    tokens = [seat.name and claim.token(receipt, number) for number, seat in enumerate(plan.seats)]
    made = {"code": table.code, "host_token": claim.token(receipt, HOST), "tokens": tokens}
    return reply(made, 201)


def check_options(game: type[AnyRules], options: Mapping[str, object]) -> None:
    if "seed" in options:
        raise Refusal("option_seed")
    if not isinstance(options.get(game.material_option, {}), dict):
        raise Refusal("option_file", option=game.material_option)


def _plan(body: NewTable) -> Plan:
    game = GAMES[fields.choice(body.game, "game", GAMES)]
    check_options(game, body.options)
    seats = [_seat(seat) for seat in body.seats]
    state = start.deal(game, len(seats), None, body.options)
    return Plan(state, seats, Terms(**body.model_dump(include=set(Terms._fields))))


def _seat(wanted: NewSeat) -> Seat:
    if wanted.bot is None:
        return Seat(name=wanted.name, shared=wanted.shared and wanted.name is not None)
    if wanted.name is not None:
        raise Refusal("seat_name_and_bot")
    return Seat(bot=fields.choice(wanted.bot, "bot", LEVELS))
