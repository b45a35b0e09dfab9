"""The limits on requests, and the schemas that several routes share."""

from typing import Annotated

from fastapi import Header
from pydantic import AfterValidator, BaseModel, ConfigDict, Field
from typing_extensions import TypedDict

from cobblekey.art.actions import ActionCardArt
from cobblekey.cards.deck import MAX_LENGTH
from cobblekey.cards.explain import MAX_RUN
from cobblekey.core.move import MAX_NOTATION
from cobblekey.learning.check_up import Judgement
from cobblekey.learning.exercises.marking import MAX_TYPED
from cobblekey.tables.names import clean_name

MAX_BODY = 256 * 1024
MAX_DECK_BODY = 8 * 1024 * 1024
"""A deck file of the largest size fits in base64, and as JSON with every letter escaped."""
MAX_MESSAGE = 1024
MAX_KEY = 255
MAX_STEPS = 64

Name = Annotated[str, AfterValidator(clean_name)]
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


class EarlierJudgement(Body):
    kind: Word
    code: Annotated[str, Field(max_length=MAX_LENGTH["code"])]
    run: Annotated[list[Word], Field(max_length=MAX_RUN)]
    solves: bool
    is_chosen: bool

    def judgement(self) -> Judgement:
        return Judgement(self.kind, self.code, tuple(self.run), self.solves, self.is_chosen)


class ActionCards(TypedDict):
    actions: dict[str, ActionCardArt]
