"""``cobblekey serve``."""

import sys
import threading
import webbrowser
from typing import Annotated

import typer

from cobblekey.core.messages import say
from cobblekey.server.settings import DEFAULT_PORT, Settings

_PORT_HELP = say("cli.serve.port", {"port": DEFAULT_PORT})

Database = Annotated[
    str | None,
    typer.Option(
        metavar="PATH_OR_URL", envvar="COBBLEKEY_DATABASE", help=say("cli.serve.database")
    ),
]


def serve(
    host: Annotated[str, typer.Option(help=say("cli.serve.host"))] = "127.0.0.1",
    port: Annotated[int | None, typer.Option(min=0, max=65535, help=_PORT_HELP)] = None,
    database: Database = None,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help=say("cli.serve.no_browser"))
    ] = False,
    public_url: Annotated[str | None, typer.Option(help=say("cli.serve.public_url"))] = None,
    keep_days: Annotated[int | None, typer.Option(min=1, help=say("cli.serve.keep_days"))] = None,
) -> None:
    from cobblekey.cli.welcome import welcome
    from cobblekey.server.addresses import own_url
    from cobblekey.server.serve import run

    def on_ready(settings: Settings) -> None:
        welcome(settings, sys.stdout)
        if not no_browser:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=(own_url(settings),), daemon=True).start()

    run(Settings.read(host, public_url, keep_days), port, database, on_ready)
