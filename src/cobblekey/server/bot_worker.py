"""The inside of a bot's process. It is sent a level and a view, and nothing else of the game."""

import multiprocessing
import os
import signal
import threading
from contextlib import suppress
from typing import Any

from cobblekey.bots import bot
from cobblekey.server.logs import describe


def work(pipe: Any) -> None:
    # Ctrl+C reaches every process of a console, and it is the server's to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_die_with_server, daemon=True).start()
    with suppress(EOFError, OSError):
        pipe.send("ready")
        while True:
            level, view = pipe.recv()
            reply: tuple[str | None, str | None]
            try:
                reply = str(bot(level).choose(view)), None
            except Exception as error:
                reply = None, describe(error)
            pipe.send(reply)


def _die_with_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
