"""The main loop of a bot's process. It is sent a level and a view, and never a secret."""

from contextlib import suppress
from typing import Any

from cobblekey.server.workers.child_process import init_worker
from cobblekey.tables.bot_cache import BotCache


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
