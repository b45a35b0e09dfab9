"""Reading a request's body, within limits on its size and time."""

import asyncio
import re
from collections.abc import Awaitable, Callable

from starlette.types import Receive

from cobblekey.server.api.capacity import LARGE_BODY
from cobblekey.server.api.schemas import MAX_BODY, MAX_DECK_BODY
from cobblekey.server.errors import Unavailable
from cobblekey.service.body_shape import TooLarge
from cobblekey.tables.errors import Refusal

UPLOAD_SECONDS = 120

_TAKES_A_DECK = re.compile(
    r"/api/(tables|records|print|referee/cards|decks/\w+|practice(/\w+)?"
    r"|classes/[^/]+/(list|round|decks|task))"
)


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
