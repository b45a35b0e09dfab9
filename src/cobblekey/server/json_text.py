"""Writing JSON."""

import json

import orjson


def to_text(data: object) -> str:
    try:
        return orjson.dumps(data).decode()
    except TypeError:
        # It is ten times as quick, but refuses a lone surrogate or a huge number from a caller.
        return json.dumps(data, separators=(",", ":"))


def joined(one: str, **more: str) -> str:
    """An object's text with more fields, whose values are JSON text already."""
    return "".join([one[:-1], *(f',"{name}":{text}' for name, text in more.items()), "}"])
