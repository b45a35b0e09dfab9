"""``cobblekey replay``. It has a server of its own, so that no saved table is touched."""

import json
import threading
import webbrowser
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from cobblekey.cli.serve import NoBrowser
from cobblekey.core.errors import BadSetup, excerpt
from cobblekey.core.messages import say
from cobblekey.games import from_record
from cobblekey.lab.saved_games import saved_game
from cobblekey.server.settings import Settings

MAX_FOR_BROWSER = 100 * 2**20
"""The same as in ``client/js/site/saved-games.js``."""


def replay(
    file: Annotated[Path, typer.Argument(help=say("cli.replay.file"))],
    game: Annotated[int | None, typer.Option(min=0, help=say("cli.replay.game"))] = None,
    no_browser: NoBrowser = False,
) -> None:
    record = saved_game(file, game)
    # Refuse a damaged game here, and not in a page.
    from_record(record)
    if game is None and file.stat().st_size > MAX_FOR_BROWSER:
        raise BadSetup("replay_too_large", file=excerpt(str(file), 200))

    from cobblekey.server.addresses import own_url
    from cobblekey.server.serve import run

    def on_ready(settings: Settings, urls: list[str]) -> None:
        address = f"{own_url(settings).rstrip('/')}/#saved"
        print(
            say("cli.replay.ready", {"url": address}), say("cli.serve.stop"), sep="\n", flush=True
        )
        if not no_browser:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()

    with TemporaryDirectory(prefix="cobblekey-", ignore_cleanup_errors=True) as folder:
        if game is not None:
            file = Path(folder, file.name)
            file.write_text(json.dumps(record), encoding="utf-8")
        settings = Settings("127.0.0.1", 0, saved_games=file.resolve())
        run(settings, 0, str(Path(folder, "tables", "replay.sqlite")), on_ready)
