"""Limits on the shape of a request's JSON, checked before it is parsed."""

import json
from itertools import accumulate

from cobblekey.tables.errors import Refusal

MAX_DEPTH = 100
MAX_VALUES = 300_000

_NOT_PUNCTUATION = bytes(set(range(256)) - set(b'"[]{},'))
_DEPTH_CHANGE = {ord("["): 1, ord("{"): 1, ord("]"): -1, ord("}"): -1}


class TooLarge(Refusal):
    status = 413


def check_shape(body: bytes) -> None:
    """Refuse JSON that would overflow the stack of what reads it, or fill memory once parsed."""
    if len(body) <= 2 * MAX_DEPTH:
        return
    # The parser also takes UTF-16 and UTF-32, where a letter's bytes may look like punctuation.
    if (encoding := json.detect_encoding(body)) != "utf-8":
        body = body.decode(encoding, "replace").encode()
    unescaped = body.replace(b"\\\\", b"").replace(b'\\"', b"")
    marks = unescaped.translate(None, _NOT_PUNCTUATION)
    # A value has at most two quotes for its key, two for itself, and a comma.
    if marks.count(b'"') > 4 * MAX_VALUES:
        raise TooLarge("body_too_many_values", limit=MAX_VALUES)
    # Most strings hold no mark, and dropping those first saves splitting them out.
    outside_strings = b"".join(marks.replace(b'""', b"").split(b'"')[::2])
    brackets = outside_strings.replace(b",", b"")
    opened = brackets.count(b"[") + brackets.count(b"{")
    if outside_strings.count(b",") + opened > MAX_VALUES:
        raise TooLarge("body_too_many_values", limit=MAX_VALUES)
    if 2 * opened != len(brackets):
        # It is no JSON at all, which the parser says in its turn.
        return
    if max(accumulate(map(_DEPTH_CHANGE.__getitem__, brackets)), default=0) > MAX_DEPTH:
        raise Refusal("body_too_deep", limit=MAX_DEPTH)
