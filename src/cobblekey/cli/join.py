"""``cobblekey join``."""

import random
import sys
from typing import TYPE_CHECKING, Annotated, Any, cast

import typer

from cobblekey.cli.arena import INTERRUPTED
from cobblekey.core.errors import BadSetup, CobblekeyError, excerpt
from cobblekey.core.json_types import ViewJson
from cobblekey.core.messages import say
from cobblekey.lab.entrants import Entrant, explain, read_entrant
from cobblekey.tables.names import MAX_NAME

if TYPE_CHECKING:
    from cobblekey.tables.messages import TableBody


def join(
    link: Annotated[str, typer.Argument(help=say("cli.join.link"))],
    bot: Annotated[str, typer.Option(metavar="MODULE:NAME", help=say("cli.join.bot"))],
    name: Annotated[str | None, typer.Option(help=say("cli.join.name"))] = None,
    seed: Annotated[int | None, typer.Option(help=say("cli.join.seed"))] = None,
) -> None:
    from cobblekey.cli.program_seat import ProgramSeat
    from cobblekey.cli.table_client import TableClient

    client = TableClient(link, lambda is_up: _warn("cli.join.back" if is_up else "cli.join.lost"))
    entrant = read_entrant(bot)
    # All that can fail by itself comes before a seat is taken.
    game = client.peek()["game"]
    player = _player(entrant, random.getrandbits(31) if seed is None else seed)
    seat = client.join(_short_name(entrant) if name is None else name)
    try:
        print(say("cli.join.seated", {"game": game, "seat": seat}), flush=True)
        print(_result(ProgramSeat(client, seat, player).play(), seat))
    except (CobblekeyError, KeyboardInterrupt) as error:
        # The others would otherwise wait for ever.
        if client.leave(seat):
            _warn("cli.join.left")
        if isinstance(error, KeyboardInterrupt):
            raise typer.Exit(INTERRUPTED) from None
        raise


def _short_name(entrant: Entrant) -> str:
    """Without its packages, since a seat has little room."""
    module, colon, attribute = entrant.name.partition(":")
    return excerpt(module.rpartition(".")[2] + colon + attribute, MAX_NAME - 1)


def _player(entrant: Entrant, seed: int) -> Any:
    factory = entrant.load({})
    try:
        player = factory(seed=seed)
    except (Exception, SystemExit) as error:
        raise BadSetup("lab_bot_not_loaded", bot=entrant.name, reason=explain(error)) from None
    if not callable(getattr(player, "choose", None)):
        raise BadSetup("lab_bot_not_callable", bot=entrant.name)
    return player


def _result(table: "TableBody", seat: int) -> str:
    view = cast(ViewJson, table["view"])
    win = "won" if view["winners"] in view["teams"] else "shared"
    outcome = win if seat in view["winners"] else "beaten"
    return say(f"cli.join.{outcome}", {"scores": table["scores"]})


def _warn(key: str) -> None:
    print(say(key), file=sys.stderr, flush=True)
