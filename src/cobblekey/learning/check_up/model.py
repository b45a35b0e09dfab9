"""A card, a question on it, and a pupil's judgement of one run."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from typing_extensions import TypedDict

from cobblekey.cards.deck import KINDS, MAX_LENGTH, ONE_CARD_KINDS
from cobblekey.cards.hands import Cards
from cobblekey.cards.language import Program, Verdict, compile_card
from cobblekey.cards.numbers import FACES
from cobblekey.core import validate
from cobblekey.core.errors import BadSetup

RUNS = 4
"""In every question."""
MAX_RUN_LENGTH = 6


class Card(NamedTuple):
    """As much of an Action Card as decides its verdicts."""

    kind: str
    code: str

    @property
    def takes_one(self) -> bool:
        return self.kind in ONE_CARD_KINDS

    @property
    def program(self) -> Program:
        return _compiled(self.code, self.takes_one)

    def verdict(self, run: Cards) -> Verdict:
        return self.program.run([FACES[face] for face in run])


class Judgement(NamedTuple):
    """``solves`` is whether the pupil took the run to solve the card. The run has no Asterisk.

    ``is_chosen`` says that the pupil picked the run, as in a play, and was not asked about it.
    """

    kind: str
    code: str
    run: Cards
    solves: bool
    is_chosen: bool = False

    @property
    def card(self) -> Card:
        return Card(self.kind, self.code)

    @property
    def is_right(self) -> bool:
        return self.solves == self.card.verdict(self.run).solved


class QuestionJson(TypedDict):
    """Which of ``runs`` solve the card? It does not hold the answer."""

    kind: str
    code: str
    runs: list[list[str]]
    concept: str


class Question(NamedTuple):
    """Which of ``runs`` solve the card?

    ``kind`` says whether the code takes ``card`` or ``cards``. A card with no ``concept`` of its
    own has its kind for one.
    """

    kind: str
    code: str
    runs: tuple[Cards, ...]
    concept: str = ""

    @property
    def card(self) -> Card:
        return Card(self.kind, self.code)

    @property
    def truths(self) -> tuple[bool, ...]:
        return tuple(self.card.verdict(run).solved for run in self.runs)

    def judge(self, answers: Sequence[bool]) -> tuple[Judgement, ...]:
        """Raises ``BadSetup`` unless there is a True or a False for each run."""
        given = validate.items(answers, "answers", length=len(self.runs))
        return tuple(
            Judgement(self.kind, self.code, run, validate.flag(given[at], f"answers[{at}]"))
            for at, run in enumerate(self.runs)
        )

    def to_json(self) -> QuestionJson:
        runs = [list(run) for run in self.runs]
        return {"kind": self.kind, "code": self.code, "runs": runs, "concept": self.concept}

    @classmethod
    def from_json(cls, data: object) -> "Question":
        """Raises ``BadSetup``. The code is not checked until it is run."""
        fields = validate.mapping(data, "question")
        kind = validate.choice(fields.get("kind"), "kind", KINDS)
        code = validate.text(fields.get("code"), "code", MAX_LENGTH["code"])
        runs = validate.items(fields.get("runs"), "runs", length=RUNS)
        concept = validate.text(fields.get("concept", ""), "concept")
        return cls(kind, code, tuple(_read_run(run, kind) for run in runs), concept)


def _read_run(data: object, kind: str) -> Cards:
    faces = validate.items(data, "run", length=1 if kind in ONE_CARD_KINDS else None)
    if len(faces) > MAX_RUN_LENGTH:
        raise BadSetup("too_long", field="run", limit=MAX_RUN_LENGTH)
    return tuple(validate.choice(face, "run", FACES) for face in faces)


_compiled = lru_cache(maxsize=2048)(compile_card)
