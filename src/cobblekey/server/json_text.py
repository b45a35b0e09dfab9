"""Writing JSON."""

import json
from collections.abc import Callable

import orjson


def to_text(data: object) -> str:
    try:
        return orjson.dumps(data).decode()
    except TypeError:
        # orjson is ten times as quick, but refuses a lone surrogate or a huge number from a caller.
        return json.dumps(data, separators=(",", ":"))


def as_json(job: Callable[[], object]) -> bytes:
    """For a worker whose result can be large, so that the server has only to send it."""
    return to_text(job()).encode()
