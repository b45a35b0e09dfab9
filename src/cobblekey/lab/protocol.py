"""The messages that a worker sends to its supervisor. Each is a JSON line: [kind, content]."""

from typing import Literal

from typing_extensions import TypedDict

from cobblekey.core.errors import RefusalJson
from cobblekey.lab.results import Result


class BotCall(TypedDict):
    """The worker is about to run a user's bot. ``seat`` is None while the bot is being imported.

    ``moves`` has those made since the last call, so that the supervisor can replay the game.
    """

    bot: str
    seat: int | None
    moves: list[str]


Message = (
    tuple[Literal["calling"], BotCall]
    | tuple[Literal["returned"], None]
    | tuple[Literal["result"], Result]
    | tuple[Literal["refused"], RefusalJson]
)
