"""Writing JSON."""

import json
from collections.abc import Callable
from contextlib import suppress

try:
    from orjson import dumps as _quick_dumps
except ImportError:
    # It has no wheel for some platforms.
    _quick_dumps = None  # type: ignore[assignment]


def to_text(data: object) -> str:
    if _quick_dumps is not None:
        # orjson is ten times as quick, but refuses a lone surrogate or a huge number from a caller.
        with suppress(TypeError):
            return _quick_dumps(data).decode()
    return json.dumps(data, separators=(",", ":"))


def as_json(job: Callable[[], object]) -> bytes:
    """For a worker whose result can be large, so that the server has only to send it."""
    return to_text(job()).encode()
