"""``cobblekey arena``."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cobblekey.cli import lab
from cobblekey.core.messages import say
from cobblekey.lab.job import DEFAULT_TIMEOUT, plan

if TYPE_CHECKING:
    from cobblekey.lab.standings import StandingsJson

INTERRUPTED = 130


def arena(
    game: lab.Game,
    bots: Annotated[str, typer.Option(metavar="A,B", help=say("cli.arena.bots"))],
    games: lab.Games = 100,
    seed: lab.Seed = 0,
    players: lab.Players = None,
    deck: lab.Deck = None,
    option: lab.Options = None,
    effort: lab.Effort = None,
    seconds: lab.Seconds = None,
    timeout: lab.Timeout = DEFAULT_TIMEOUT,
    records: Annotated[Path | None, typer.Option(help=say("cli.arena.records"))] = None,
    workers: lab.Workers = None,
    cluster: lab.Cluster = None,
    as_json: lab.AsJson = False,
) -> None:
    from cobblekey.lab.arena import tournament

    job = plan(
        game,
        [name.strip() for name in bots.split(",")],
        players=players,
        options=lab.read_options(game, option, deck),
        seed=seed,
        seconds=seconds,
        effort=effort,
        timeout=timeout,
    )
    try:
        with lab.progress(games) as advance:
            figures = tournament(
                job, games, workers=workers, cluster=cluster, records=records, on_game=advance
            )
    except KeyboardInterrupt:
        print(say("cli.arena.resume" if records else "cli.arena.not_saved"), file=sys.stderr)
        raise typer.Exit(INTERRUPTED) from None
    for forfeit in figures["first_forfeits"]:
        print(say("cli.arena.forfeit", forfeit), file=sys.stderr)
    if as_json:
        print(json.dumps(figures))
    else:
        _show(figures)


def _show(figures: "StandingsJson") -> None:
    from rich.console import Console
    from rich.table import Table

    table = Table(box=None, pad_edge=False, collapse_padding=True)
    table.add_column(say("cli.arena.column.bot"), overflow="fold")
    for column in ("played", "wins", "share", "interval", "rating", "forfeits"):
        table.add_column(say(f"cli.arena.column.{column}"), justify="right", no_wrap=True)
    for label, share in sorted(figures["shares"].items(), key=lambda entry: -(entry[1] or 0)):
        interval = figures["intervals"][label]
        table.add_row(
            label,
            str(figures["played"][label]),
            f"{figures['wins'][label]:.1f}",
            "" if share is None else f"{share:.1%}",
            "{:.1%}–{:.1%}".format(*interval) if interval else "",
            "{mu:.1f} ± {sigma:.1f}".format(**figures["ratings"][label]),
            str(figures["forfeits"][label]),
        )
    console = Console(markup=False, highlight=False, emoji=False)
    console.print(say("cli.arena.heading", figures))
    console.print(table)
    if figures["games"] % figures["games_a_deal"]:
        console.print(say("cli.arena.uneven", figures), soft_wrap=True)
