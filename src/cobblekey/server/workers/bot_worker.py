"""The main loop of a bot's process. It is sent a level and a view, and never a secret."""

from contextlib import suppress
from typing import Any

from cobblekey.bots.warm_up import warm_up
from cobblekey.core.errors import BadSetup
from cobblekey.server.workers.child_process import init_worker
from cobblekey.tables.bot_cache import BotCache
from cobblekey.tables.logs import describe, log

LOW_PRIORITY = 15


def work(pipe: Any) -> None:
    init_worker()
    bots = BotCache()
    with suppress(EOFError, OSError):
        pipe.send("ready")
        while True:
            level, view, compiled, busy = pipe.recv()
            reply = bots.answer(level, view, busy)
            pipe.send(reply)
            if reply.used_fallback and compiled:
                bots.load(view.game)


def compile_for(game: str) -> None:
    """The entry point of a low-priority process that compiles a game's search to disk."""
    init_worker(LOW_PRIORITY)
    try:
        warm_up(game)
    except Exception as error:
        # The server said at start-up if Numba is missing.
        if not (isinstance(error, BadSetup) and error.code == "bot_needs_numba"):
            log.error(
                "The %s search cannot start, so a simpler bot plays: %s", game, describe(error)
            )
        raise SystemExit(1) from None
