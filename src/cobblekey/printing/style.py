"""The choices that hold for every page of a PDF."""

from dataclasses import dataclass
from typing import NamedTuple

from cobblekey.core import validate
from cobblekey.core.messages import DEFAULT_LANGUAGE, languages, say


class Size(NamedTuple):
    """In millimetres."""

    width: float
    height: float


PAPERS = {"a4": Size(210, 297), "letter": Size(215.9, 279.4)}


@dataclass(frozen=True)
class Style:
    paper: str = "a4"
    low_ink: bool = False
    language: str = DEFAULT_LANGUAGE
    code_only: bool = False
    """Whether Action Cards go without their titles and faces, which say what solves them."""

    def __post_init__(self) -> None:
        validate.choice(self.paper, "paper", PAPERS)
        validate.choice(self.language, "language", languages())

    @property
    def page(self) -> Size:
        return PAPERS[self.paper]

    def say(self, key: str, /, **facts: object) -> str:
        return say(key, facts, self.language)
