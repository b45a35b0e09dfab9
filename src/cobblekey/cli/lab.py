"""What ``cobblekey arena`` and ``cobblekey balance`` share: their flags and the progress bar."""

import json
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from cobblekey.core import validate
from cobblekey.core.errors import BadSetup, excerpt
from cobblekey.core.messages import say
from cobblekey.decks.loader import material_in
from cobblekey.games import GAMES

Game = Annotated[str, typer.Argument(help=say("cli.lab.game"))]
Games = Annotated[int, typer.Option(min=1, max=10**9, help=say("cli.lab.games"))]
Seed = Annotated[int, typer.Option(help=say("cli.lab.seed"))]
Players = Annotated[int | None, typer.Option(help=say("cli.lab.players"))]
Deck = Annotated[Path | None, typer.Option("--deck", "--data", help=say("cli.lab.deck"))]
Options = Annotated[
    list[str] | None, typer.Option("--option", metavar="NAME=VALUE", help=say("cli.lab.option"))
]
Effort = Annotated[int | None, typer.Option(help=say("cli.lab.effort"))]
Seconds = Annotated[float | None, typer.Option(help=say("cli.lab.seconds"))]
Timeout = Annotated[float, typer.Option(help=say("cli.lab.timeout"))]
Workers = Annotated[int | None, typer.Option(min=1, max=1024, help=say("cli.lab.workers"))]
Cluster = Annotated[str | None, typer.Option(metavar="ADDRESS", help=say("cli.lab.cluster"))]
AsJson = Annotated[bool, typer.Option("--json", help=say("cli.lab.json"))]


def read_options(game: str, pairs: list[str] | None, deck: Path | None) -> dict[str, object]:
    """A game's options, with a deck file's cards in place of its name."""
    material = GAMES[validate.choice(game, "game", GAMES)].material_option
    options: dict[str, object] = {}
    file: str | Path | None = None
    for pair in pairs or ():
        name, equals, text = (part.strip() for part in pair.partition("="))
        if not equals:
            raise BadSetup("lab_option_form", found=excerpt(pair))
        if name == material:
            options[name] = file = text
        else:
            options[name] = _value(text)
    if deck:
        file = deck
    if file is not None:
        with warnings.catch_warnings(record=True, action="always") as caught:
            options[material] = material_in(file, game)
        for warning in caught:
            print(say("cli.deck.warning", {"message": warning.message}), file=sys.stderr)
    return options


def _value(text: str) -> object:
    try:
        return json.loads(text.lower())
    except (ValueError, RecursionError):
        return [part.strip() for part in text.split(",")] if "," in text else text


@contextmanager
def progress(games: int) -> Iterator[Callable[[], None]]:
    """Yields what to call after each game. The bar shows only on a terminal's standard error."""
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    console = Console(stderr=True)
    columns = BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    hidden = not console.is_terminal
    with Progress(*columns, console=console, disable=hidden, refresh_per_second=4) as bar:
        task = bar.add_task("", total=games)
        yield lambda: bar.advance(task)
