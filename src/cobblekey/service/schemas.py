"""The base of request bodies, and the schemas that several routes share."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, dataclass_transform

from annotated_types import MaxLen
from typing_extensions import TypedDict

from cobblekey.art.actions import ActionCardArt
from cobblekey.cards.deck import MAX_LENGTH
from cobblekey.cards.explain import MAX_RUN
from cobblekey.core.move import MAX_NOTATION
from cobblekey.learning.check_up import Judgement
from cobblekey.learning.exercises.marking import MAX_TYPED

MAX_STEPS = 64

Word = Annotated[str, MaxLen(100)]
Steps = Annotated[list[Word], MaxLen(MAX_STEPS)]
Notation = Annotated[str, MaxLen(MAX_NOTATION)]


@dataclass_transform(kw_only_default=True)
class RequestBody:
    """Each subclass is a dataclass. A server reads it with pydantic, and a browser with ``parse``.

    Neither takes an unknown field or a value of another type. A limit is ``MaxLen``, ``Ge`` or
    ``Le`` in a field's annotation, and any other check goes in ``__post_init__``.
    """

    __pydantic_config__ = {"extra": "forbid", "strict": True}  # noqa: RUF012

    def __init_subclass__(cls) -> None:
        dataclass(cls, kw_only=True, eq=False, repr=False)

    @classmethod
    def __get_pydantic_core_schema__(
        cls, source: type, handler: Callable[[type], dict[str, object]]
    ) -> dict[str, object]:
        """Only the fields are strict: a strict dataclass would refuse to be made from a dict."""
        schema = handler(source)
        return {**schema, "strict": False} if schema["type"] == "dataclass" else schema


class MoveRequest(RequestBody):
    version: int
    move: Notation


class Draft(RequestBody):
    draft: Steps


class Trial(RequestBody):
    """A run to try on an Action Card."""

    action: Word
    cards: Steps


class ExerciseAnswerRequest(RequestBody):
    code: Annotated[str, MaxLen(MAX_TYPED)]


class EarlierJudgement(RequestBody):
    kind: Word
    code: Annotated[str, MaxLen(MAX_LENGTH["code"])]
    run: Annotated[list[Word], MaxLen(MAX_RUN)]
    solves: bool
    is_chosen: bool

    def judgement(self) -> Judgement:
        return Judgement(self.kind, self.code, tuple(self.run), self.solves, self.is_chosen)


class ActionCards(TypedDict):
    actions: dict[str, ActionCardArt]


class SharedLink(TypedDict):
    """``url`` and ``qr`` are None while no other device can reach the server."""

    url: str | None
    qr: str | None
    hosting: bool
    """Whether the caller is the hosting computer, which can open the server to its network."""


class Invitation(SharedLink):
    code: str
