"""Routes that set up a table and bring people to it."""

import json
from dataclasses import asdict
from typing import Annotated, Any

import segno
from fastapi import APIRouter, Header, Request, Response
from fastapi.concurrency import run_in_threadpool

from cobblekey.bots import LEVELS
from cobblekey.core import fields, start
from cobblekey.games import GAMES
from cobblekey.server.addresses import network_urls, only_here
from cobblekey.server.api.bodies import LONGEST_KEY, Join, NewSeat, NewTable
from cobblekey.server.api.door import bearer, enter
from cobblekey.server.api.replies import reply
from cobblekey.server.refusals import Refusal
from cobblekey.server.tables import referee
from cobblekey.server.tables.ledger import Seat
from cobblekey.server.tables.lobby import HOST, Lobby, Plan
from cobblekey.server.tables.moment import Moment
from cobblekey.server.tables.tokens import Claim

router = APIRouter()

Key = Annotated[str | None, Header(max_length=LONGEST_KEY)]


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
    plan = await run_in_threadpool(_plan, body)
    claim = Claim(idempotency_key, json.dumps(body.model_dump(), sort_keys=True))
    table = await lobby.create(plan, claim)
    receipt = table.now.ledger.receipt
    tokens = [seat.name and claim.token(receipt, number) for number, seat in enumerate(plan.seats)]
    made = {"code": table.code, "host_token": claim.token(receipt, HOST), "tokens": tokens}
    return reply(made, 201)


@router.post("/tables/{code}/join")
async def join(request: Request, code: str, body: Join, idempotency_key: Key = None) -> Response:
    """Take the first open seat."""
    table, _ = await enter(request, code, bearer(request))
    claim = Claim(idempotency_key, body.name)

    def place(now: Moment) -> dict[str, Any] | None:
        for number, seat in enumerate(now.ledger.seats):
            if seat.receipt and claim.repeats(seat.receipt):
                return {"seat": number, "token": claim.token(seat.receipt, number)}
        return None

    after = await table.change(
        lambda now: None if place(now) else referee.join(now, body.name, claim)
    )
    return reply(place(after))


@router.get("/tables/{code}/invite")
async def invite(request: Request, code: str) -> Response:
    """A link and a QR code that work on another device, if any can."""
    table, _ = await enter(request, code, bearer(request))
    return reply(await run_in_threadpool(_invitation, request, table.code))


def _plan(body: NewTable) -> Plan:
    game = GAMES[fields.choice(body.game, "game", GAMES)]
    if "seed" in body.options:
        raise Refusal("option_seed")
    if not isinstance(body.options.get(game.material_option, {}), dict):
        raise Refusal("option_file", option=game.material_option)
    seats = [_seat(seat) for seat in body.seats]
    state = start.deal(game, len(seats), None, body.options)
    return Plan(state, seats, body.private, body.answer_seconds)


def _seat(wanted: NewSeat) -> Seat:
    if wanted.bot is None:
        return Seat(name=wanted.name)
    if wanted.name is not None:
        raise Refusal("seat_name_and_bot")
    return Seat(bot=fields.choice(wanted.bot, "bot", LEVELS))


def _invitation(request: Request, code: str) -> dict[str, Any]:
    asked = request.base_url
    if only_here(asked.hostname or ""):
        bases = network_urls(request.app.state.settings)
    else:
        bases = [str(asked).rstrip("/")]
    if not bases:
        return {"code": code, "url": None, "qr": None}
    url = f"{bases[0]}/t/{code}"
    picture = segno.make_qr(url, error="m").svg_inline(omitsize=True, light="#fff", border=4)
    # With its namespace the same text works both inside a page and as an image.
    picture = picture.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1)
    return {"code": code, "url": url, "qr": picture}
