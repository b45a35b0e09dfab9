"""How one run of the server is set up."""

import os
from dataclasses import dataclass
from typing import Self

from cobblekey.core.errors import excerpt
from cobblekey.server.refusals import CannotServe

DEFAULT_PORT = 8642
LONGEST_WAIT = 3600


@dataclass(frozen=True)
class Settings:
    host: str
    port: int
    bot_pause: float = 0.6
    """Seconds that a bot's move takes at least, so that people can follow it."""
    bot_limit: float = 15
    """Seconds after which a bot counts as hung."""

    @classmethod
    def from_environment(cls, host: str, port: int) -> Self:
        pause = _seconds("COBBLEKEY_BOT_PAUSE", cls.bot_pause)
        return cls(host, port, pause, _seconds("COBBLEKEY_BOT_LIMIT", cls.bot_limit))


def _seconds(variable: str, default: float) -> float:
    text = os.environ.get(variable) or str(default)
    try:
        if 0 <= float(text) <= LONGEST_WAIT:
            return float(text)
    except ValueError:
        pass
    raise CannotServe("serve_setting", name=variable, found=excerpt(text), high=LONGEST_WAIT)
