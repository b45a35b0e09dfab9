"""A check-up in progress: an immutable value, which each answer replaces."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from os import PathLike

from typing_extensions import TypedDict

from cobblekey.cards.deck import Deck, read_deck
from cobblekey.core import validate
from cobblekey.core.errors import BadSetup
from cobblekey.decks.loader import material_in
from cobblekey.learning.check_up.diagnosis import Diagnosis, diagnose
from cobblekey.learning.check_up.model import Judgement, Question, QuestionJson
from cobblekey.learning.check_up.planning import MAX_QUESTIONS, next_question
from cobblekey.learning.check_up.scope import Scope, built_in_scope, deck_scope, unit_scope
from cobblekey.learning.course.units import Unit, find_unit

__all__ = ["MAX_QUESTIONS", "CheckUp", "CheckUpJson", "check_up", "start"]

MAX_SEED = 2**128


class AnsweredJson(QuestionJson):
    """A question, and for each run whether the pupil took it to solve the card."""

    answers: list[bool]


class CheckUpJson(TypedDict):
    """It holds no right answer and no deck. ``question`` is null once the check-up is over."""

    seed: int
    unit: str | None
    concepts: list[str] | None
    asked: list[AnsweredJson]
    question: QuestionJson | None


@dataclass(frozen=True)
class CheckUp:
    """Each question depends only on the seed, the cards in scope and the answers so far."""

    seed: int
    unit: str | None = None
    concepts: tuple[str, ...] | None = None
    deck: Deck | None = field(default=None, repr=False, compare=False)
    asked: tuple[tuple[Question, tuple[bool, ...]], ...] = field(default=(), repr=False)
    pending: Question | None = None

    @property
    def is_over(self) -> bool:
        return self.pending is None

    @property
    def question(self) -> Question:
        """Raises ``BadSetup`` once the check-up is over."""
        if self.pending is None:
            raise BadSetup("check_up_over")
        return self.pending

    @property
    def answered(self) -> int:
        return len(self.asked)

    @property
    def judgements(self) -> tuple[Judgement, ...]:
        return tuple(each for question, answers in self.asked for each in question.judge(answers))

    @cached_property
    def diagnosis(self) -> Diagnosis:
        return diagnose(self.judgements)

    @property
    def findings(self) -> list[str]:
        """The names of the misreadings found so far."""
        return [finding.misreading for finding in self.diagnosis.findings]

    @property
    def is_guessing(self) -> bool:
        return self.diagnosis.is_guessing

    def answer(self, answers: Sequence[bool]) -> "CheckUp":
        """Say of each run whether it solves the card. Raises ``BadSetup``."""
        said = tuple(judgement.solves for judgement in self.question.judge(answers))
        return replace(self, asked=(*self.asked, (self.question, said)))._advanced()

    def to_json(self) -> CheckUpJson:
        return {
            "seed": self.seed,
            "unit": self.unit,
            "concepts": None if self.concepts is None else list(self.concepts),
            "asked": [
                {**question.to_json(), "answers": list(answers)} for question, answers in self.asked
            ],
            "question": self.pending.to_json() if self.pending else None,
        }

    @classmethod
    def from_json(cls, data: object, deck: Deck | None = None) -> "CheckUp":
        """``deck`` is the one that it was started with, if any. Raises ``BadSetup``."""
        fields = validate.mapping(data, "check_up", only=CheckUpJson.__annotations__)
        asked = validate.items(fields.get("asked"), "asked")
        unit, pending = fields.get("unit"), fields.get("question")
        if len(asked) + (pending is not None) > MAX_QUESTIONS:
            raise BadSetup("too_long", field="asked", limit=MAX_QUESTIONS)
        return cls(
            _read_seed(fields.get("seed")),
            None if unit is None else find_unit(unit).id,
            _read_concepts(fields.get("concepts")),
            deck,
            tuple(map(_read_answered, asked)),
            None if pending is None else Question.from_json(pending),
        )

    def _advanced(self) -> "CheckUp":
        asked = [question for question, _ in self.asked]
        pending = next_question(self._scope(), self.seed, asked, self.judgements)
        return replace(self, pending=pending)

    def _scope(self) -> Scope:
        if self.unit:
            return unit_scope(self.unit)
        if self.deck:
            return deck_scope(self.deck, self.concepts, self.seed)
        return built_in_scope(self.concepts)


def start(
    seed: int,
    *,
    unit: Unit | None = None,
    concepts: Sequence[str] | None = None,
    deck: Deck | None = None,
) -> CheckUp:
    """A check-up on a unit, or else on a deck, some concepts or both. Raises ``BadSetup``."""
    empty = CheckUp(_read_seed(seed), unit.id if unit else None, _read_concepts(concepts), deck)
    started = empty._advanced()
    if started.is_over:
        raise BadSetup("check_up_no_cards")
    return started


def check_up(
    seed: int | None = None,
    concepts: Sequence[str] | None = None,
    deck: Mapping[str, object] | str | PathLike[str] | None = None,
) -> CheckUp:
    """Start a check-up. By default it looks for every misreading. Raises ``BadSetup``.

    ``concepts`` keeps it to the cards that teach those. ``deck`` gives it other cards, as a mapping
    or a TOML, CSV or xlsx file.
    """
    material = material_in(deck, "cobble") if isinstance(deck, str | PathLike) else deck
    return start(
        random.randrange(validate.MAX_NUMBER) if seed is None else seed,
        concepts=concepts,
        deck=None if material is None else read_deck(material),
    )


def _read_seed(seed: object) -> int:
    return validate.number(seed, "seed", -MAX_SEED, MAX_SEED)


def _read_concepts(concepts: object) -> tuple[str, ...] | None:
    if concepts is None:
        return None
    return tuple(validate.text(each, "concepts") for each in validate.items(concepts, "concepts"))


def _read_answered(data: object) -> tuple[Question, tuple[bool, ...]]:
    question = Question.from_json(data)
    judgements = question.judge(validate.mapping(data, "asked").get("answers", ()))
    return question, tuple(judgement.solves for judgement in judgements)
