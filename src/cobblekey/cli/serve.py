"""``cobblekey serve``."""

import sys
import threading
import webbrowser
from typing import Annotated

import typer

from cobblekey.core.messages import say
from cobblekey.server.settings import DEFAULT_PORT, Settings

_PORT_HELP = say("cli.serve.port", {"port": DEFAULT_PORT})


def serve(
    host: Annotated[str, typer.Option(help=say("cli.serve.host"))] = "127.0.0.1",
    port: Annotated[int | None, typer.Option(min=0, max=65535, help=_PORT_HELP)] = None,
    database: Annotated[
        str | None, typer.Option(metavar="PATH_OR_URL", help=say("cli.serve.database"))
    ] = None,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help=say("cli.serve.no_browser"))
    ] = False,
) -> None:
    from cobblekey.cli.welcome import welcome
    from cobblekey.server.addresses import own_url
    from cobblekey.server.running import run

    def on_ready(settings: Settings) -> None:
        welcome(settings, sys.stdout)
        if not no_browser:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=(own_url(settings),), daemon=True).start()

    run(host, port, database, on_ready)
