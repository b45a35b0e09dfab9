"""Bots that think in the worker's one thread."""

import asyncio

from cobblekey.core.state import View
from cobblekey.tables.bot_cache import BotCache
from cobblekey.tables.logs import log
from cobblekey.tables.ports import BotRunner

YIELD_SECONDS = 0.05


class InlineBots(BotRunner):
    """No compiled search is ever loaded, so each level that has a fallback plays it."""

    def __init__(self) -> None:
        self._bots = BotCache()

    async def choose(self, level: str, view: View) -> str | None:
        # Thinking blocks the thread, so the last move must reach the page first.
        await asyncio.sleep(YIELD_SECONDS)
        reply = self._bots.answer(level, view, busy=False)
        if reply.fault:
            log.error("A %s bot failed: %s", level, reply.fault)
        return reply.notation
