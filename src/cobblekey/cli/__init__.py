"""The command line. Each command is a module, which imports what is slow only when it runs."""

import io
import sys
from typing import Annotated

import typer

from cobblekey.cli.arena import arena
from cobblekey.cli.backup import backup, restore
from cobblekey.cli.balance import balance
from cobblekey.cli.deck import deck
from cobblekey.cli.join import join
from cobblekey.cli.printing import print_game
from cobblekey.cli.puzzle import puzzle
from cobblekey.cli.replay import replay
from cobblekey.cli.serve import serve
from cobblekey.cli.site import site
from cobblekey.core.errors import CobblekeyError
from cobblekey.core.messages import say

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
app.command(help=say("cli.serve.help"))(serve)
app.command(help=say("cli.site.help"))(site)
app.command(help=say("cli.puzzle.help"))(puzzle)
app.command("print", help=say("cli.print.help"))(print_game)
app.command(help=say("cli.arena.help"))(arena)
app.command(help=say("cli.join.help"))(join)
app.command(help=say("cli.replay.help"))(replay)
app.command(help=say("cli.balance.help"))(balance)
app.command(help=say("cli.backup.help"))(backup)
app.command(help=say("cli.restore.help"))(restore)
app.add_typer(deck, name="deck")


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        typer.echo(f"Cobblekey {version('cobblekey')}")
        raise typer.Exit


_VERSION = typer.Option("--version", callback=_show_version, help=say("cli.version"))


@app.callback(help=say("cli.help"))
def _commands(version: Annotated[bool, _VERSION] = False) -> None:
    """What comes before a command's name."""


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # An old console shows a question mark for what it cannot encode, and carries on.
            stream.reconfigure(errors="replace")
    try:
        app(prog_name="cobblekey")
    except CobblekeyError as refusal:
        sys.exit(str(refusal))
