"""What callers may send, with its limits."""

import unicodedata
from typing import Annotated, Any, Literal

from fastapi import Header
from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from cobblekey.core.move import MAX_NOTATION
from cobblekey.tables.errors import Refusal

MAX_BODY = 256 * 1024
MAX_MESSAGE = 1024
MAX_NAME = 40
MAX_KEY = 255
MAX_STEPS = 64

# Emoji and several scripts need the joiners. Other unseen marks can hide or reorder text.
_JOINERS = "\u200c\u200d"
_UNPRINTABLE = {"Cc", "Cf", "Cs", "Zl", "Zp"}


def _plain_name(typed: str) -> str:
    name = unicodedata.normalize("NFC", typed.strip()[: 4 * MAX_NAME])
    if len(name) > MAX_NAME:
        raise Refusal("name_too_long", limit=MAX_NAME)
    if any(unicodedata.category(mark) in _UNPRINTABLE and mark not in _JOINERS for mark in name):
        raise Refusal("name_not_plain")
    if not name.strip(_JOINERS + " "):
        raise Refusal("name_empty")
    return name


Name = Annotated[str, AfterValidator(_plain_name)]
Word = Annotated[str, Field(max_length=100)]
Steps = Annotated[list[Word], Field(max_length=MAX_STEPS)]
Key = Annotated[str | None, Header(max_length=MAX_KEY)]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class NewSeat(Body):
    name: Name | None = None
    bot: Word | None = None
    shared: bool = False


class NewTable(Body):
    game: Word
    seats: Annotated[list[NewSeat], Field(max_length=100)]
    options: dict[str, Any] = {}
    private: bool = False
    answer_seconds: Annotated[float, Field(ge=1, le=600)] | None = 10
    turn_seconds: Annotated[float, Field(ge=1, le=3600)] | None = None
    help: Literal["guided", "read"] | None = None
    hints: bool = True


class Join(Body):
    name: Name


class SentMove(Body):
    version: int
    move: Annotated[str, Field(max_length=MAX_NOTATION)]


class Draft(Body):
    draft: Steps


class Trial(Body):
    action: Word
    cards: Steps


class Vote(Body):
    agree: bool


class Wish(Body):
    version: int


class HandOver(Body):
    level: Word | None


class Ticket(Body):
    ticket: Word
    name: Name | None = None


class Reaction(Body):
    reaction: Word


class Upload(Body):
    record: dict[str, Any]


class Hello(Body):
    token: str | None = None
