"""How one run of the server is set up."""

import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from cobblekey.core.errors import excerpt
from cobblekey.server.errors import CannotServe

DEFAULT_PORT = 8642
MAX_WAIT = 3600
_USUAL_PORTS = (("http", ":80"), ("https", ":443"))


@dataclass(frozen=True)
class Settings:
    host: str
    port: int
    bot_pause: float = 0.6
    """Seconds that a bot's move takes at least, so that people can follow it."""
    bot_limit: float = 15
    """Seconds after which a bot counts as hung."""
    public_url: str | None = None
    keep_days: int | None = None
    saved_games: Path | None = None
    """The file that ``cobblekey replay`` was given."""
    plain_coach: bool = False
    """Whether the coach does without the estimate of winning, and the memory that it takes."""

    @classmethod
    def read(cls, host: str, public_url: str | None, keep_days: int | None) -> Self:
        """From the flags and the environment. The port is known only once it is taken."""
        pause = _seconds("COBBLEKEY_BOT_PAUSE", cls.bot_pause)
        limit = _seconds("COBBLEKEY_BOT_LIMIT", cls.bot_limit)
        origin = _origin(public_url) if public_url else None
        plain = os.environ.get("COBBLEKEY_PLAIN_COACH", "") not in ("", "0")
        return cls(host, 0, pause, limit, origin, keep_days, plain_coach=plain)


def _origin(url: str) -> str:
    """As a browser writes it in ``Origin``."""
    found = re.fullmatch(
        r"(https?)://([a-z0-9.-]+|\[[0-9a-f:]+\])(:\d{1,5})?/?", url.strip().lower()
    )
    if found is None:
        raise CannotServe("serve_public_url", found=excerpt(url))
    scheme, host, port = found.groups("")
    return f"{scheme}://{host}{'' if (scheme, port) in _USUAL_PORTS else port}"


def _seconds(variable: str, default: float) -> float:
    text = os.environ.get(variable) or str(default)
    try:
        if 0 <= float(text) <= MAX_WAIT:
            return float(text)
    except ValueError:
        pass
    raise CannotServe("serve_setting", name=variable, found=excerpt(text), high=MAX_WAIT)
