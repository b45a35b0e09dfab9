"""Reading a request's body, within limits on its size and on the shape of its JSON."""

import asyncio
import json
import re
from collections.abc import Awaitable, Callable
from itertools import accumulate

from starlette.types import Receive

from cobblekey.server.api.capacity import LARGE_BODY
from cobblekey.server.api.schemas import MAX_BODY, MAX_DECK_BODY
from cobblekey.server.errors import Unavailable
from cobblekey.tables.errors import Refusal

MAX_DEPTH = 100
MAX_VALUES = 300_000
UPLOAD_SECONDS = 120

_TAKES_A_DECK = re.compile(
    r"/api/(tables|records|print|referee/cards|decks/\w+|practice(/\w+)?"
    r"|classes/[^/]+/(list|round|decks|task))"
)
_NOT_PUNCTUATION = bytes(set(range(256)) - set(b'"[]{},'))
_DEPTH_CHANGE = {ord("["): 1, ord("{"): 1, ord("]"): -1, ord("}"): -1}


class TooLarge(Refusal):
    status = 413


class TooSlow(Refusal):
    status = 408


def size_limit(path: str) -> int:
    return MAX_DECK_BODY if _TAKES_A_DECK.fullmatch(path) else MAX_BODY


async def read(receive: Receive, limit: int, admit: Callable[[int], Awaitable[None]]) -> bytes:
    """``admit`` is given the size of each part of a large body. It may wait, or raise to refuse."""
    chunks: list[bytes] = []
    size = 0
    try:
        async with asyncio.timeout(UPLOAD_SECONDS):
            while True:
                message = await receive()
                if message["type"] == "http.disconnect":
                    raise Unavailable("client_left")
                chunks.append(message.get("body", b""))
                size += len(chunks[-1])
                check_size(size, limit)
                if size > LARGE_BODY:
                    await admit(len(chunks[-1]))
                if not message.get("more_body"):
                    return b"".join(chunks)
    except TimeoutError:
        raise TooSlow("body_too_slow", seconds=UPLOAD_SECONDS) from None


def check_size(size: int, limit: int) -> None:
    if size > limit:
        raise TooLarge("body_too_large", limit=limit)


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
