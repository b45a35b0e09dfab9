"""Writing JSON."""

import json

import orjson


def to_text(data: object) -> str:
    try:
        return orjson.dumps(data).decode()
    except TypeError:
        # orjson is ten times as quick, but refuses a lone surrogate or a huge number from a caller.
        return json.dumps(data, separators=(",", ":"))
