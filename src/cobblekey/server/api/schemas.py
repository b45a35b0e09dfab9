"""The limits on requests, and the schemas that several routes share."""

import unicodedata
from typing import Annotated

from fastapi import Header
from pydantic import AfterValidator, BaseModel, ConfigDict, Field
from typing_extensions import TypedDict

from cobblekey.art.actions import ActionCardArt
from cobblekey.core.move import MAX_NOTATION
from cobblekey.learning.exercises.marking import MAX_TYPED
from cobblekey.tables.errors import Refusal

MAX_BODY = 256 * 1024
MAX_DECK_BODY = 8 * 1024 * 1024
"""A deck file of the largest size fits in base64, and as JSON with every letter escaped."""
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
Notation = Annotated[str, Field(max_length=MAX_NOTATION)]
Key = Annotated[str | None, Header(max_length=MAX_KEY)]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class Named(Body):
    name: Name


class MoveRequest(Body):
    version: int
    move: Notation


class Draft(Body):
    draft: Steps


class Trial(Body):
    """A run to try on an Action Card."""

    action: Word
    cards: Steps


class ExerciseAnswerRequest(Body):
    code: Annotated[str, Field(max_length=MAX_TYPED)]


class ActionCards(TypedDict):
    actions: dict[str, ActionCardArt]
