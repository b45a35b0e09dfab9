"""Asks bots for their moves. A level whose search is not loaded plays its fallback."""

import random
import threading
from typing import NamedTuple

from cobblekey.bots import Bot, bot, fallbacks
from cobblekey.bots.warm_up import warm_up
from cobblekey.core.state import View
from cobblekey.tables.logs import describe

# An answer is due within 1.5 s, and a new process takes some of that to start.
THINKING_SECONDS = 0.7
# Only ``master`` uses all its time, so a few tables of it would hold up every other bot.
BUSY_SECONDS = {"master": 0.1}


class Reply(NamedTuple):
    notation: str | None
    fault: str | None = None
    used_fallback: bool = False


class BotCache:
    """Keeps its bots from move to move, so that a turn that is planned once stays planned."""

    def __init__(self) -> None:
        self._bots: dict[tuple[str, str, float], Bot] = {}
        self._loading: set[str] = set()
        self._warm: set[str] = set()

    def answer(self, level: str, view: View, busy: bool) -> Reply:
        game = view.game
        seconds = BUSY_SECONDS.get(level, THINKING_SECONDS) if busy else THINKING_SECONDS
        try:
            if (game, level, seconds) not in self._bots:
                self._bots[game, level, seconds] = bot(level, seconds=seconds)
            player = self._bots[game, level, seconds]
            fallback = fallbacks(game).get(level)
            if fallback and game not in self._warm:
                return Reply(str(fallback(view, random.Random(), player.limit)), used_fallback=True)
            return Reply(str(player.choose(view)))
        except Exception as error:
            return Reply(None, describe(error))

    def load(self, game: str) -> None:
        """Start to load a search that is compiled on disk. Answers do not wait for it."""
        if game not in self._loading:
            self._loading.add(game)
            threading.Thread(target=self._load, args=(game,), daemon=True).start()

    def _load(self, game: str) -> None:
        warm_up(game)
        self._warm.add(game)
