"""``cobblekey serve``."""

import sys
import threading
import webbrowser
from functools import partial
from typing import Annotated

import typer

from cobblekey.core.errors import CobblekeyError
from cobblekey.core.messages import say
from cobblekey.server import reloader
from cobblekey.server.settings import DEFAULT_PORT, Settings

_PORT_HELP = say("cli.serve.port", {"port": DEFAULT_PORT})

Database = Annotated[
    str | None,
    typer.Option(
        metavar="PATH_OR_URL", envvar="COBBLEKEY_DATABASE", help=say("cli.serve.database")
    ),
]
NoBrowser = Annotated[bool, typer.Option("--no-browser", help=say("cli.serve.no_browser"))]


def serve(
    host: Annotated[str, typer.Option(help=say("cli.serve.host"))] = "127.0.0.1",
    port: Annotated[int | None, typer.Option(min=0, max=65535, help=_PORT_HELP)] = None,
    database: Database = None,
    no_browser: NoBrowser = False,
    public_url: Annotated[str | None, typer.Option(help=say("cli.serve.public_url"))] = None,
    keep_days: Annotated[int | None, typer.Option(min=1, help=say("cli.serve.keep_days"))] = None,
    reload: Annotated[bool, typer.Option("--reload", help=say("cli.serve.reload"))] = False,
) -> None:
    settings = Settings.read(host, public_url, keep_days)
    if reload:
        from cobblekey.server.serve import listen

        # Every restart must take the same port, so that open pages reconnect.
        with listen(host, port) as listener:
            port = listener.getsockname()[1]
        reloader.run_with_reload(partial(_serve, settings, port, database, not no_browser))
    else:
        _serve(settings, port, database, not no_browser)


def _serve(wanted: Settings, port: int | None, database: str | None, open_browser: bool) -> None:
    from cobblekey.cli.welcome import welcome
    from cobblekey.server.addresses import own_url
    from cobblekey.server.serve import run

    def on_ready(settings: Settings, urls: list[str]) -> None:
        welcome(settings, urls, sys.stdout)
        if open_browser and not reloader.is_restart():
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=(own_url(settings),), daemon=True).start()

    try:
        run(wanted, port, database, on_ready)
    except CobblekeyError as error:
        # Under --reload this is a child process, which would otherwise print a traceback.
        sys.exit(str(error))
