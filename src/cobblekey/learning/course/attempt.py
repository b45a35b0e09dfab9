"""One go at a unit: its questions, its match and the stars that they earn.

An attempt is a value that the browser keeps and sends back, so nothing is stored on a server.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from typing_extensions import TypedDict

from cobblekey.cards.explain import MAX_RUN
from cobblekey.cards.families import FamilyCard, family_cards
from cobblekey.cards.numbers import NUMBER_PILE_CARDS
from cobblekey.core import validate
from cobblekey.core.errors import BadSetup, IllegalMove
from cobblekey.core.json_types import RecordJson
from cobblekey.games import from_record
from cobblekey.learning.check_up import Judgement
from cobblekey.learning.course.marks import STARS_TO_PASS, Mark, stars
from cobblekey.learning.course.match import MAX_TRIES, Match, Try
from cobblekey.learning.course.questions import MAX_REVIEWS, QUESTIONS, Question, questions
from cobblekey.learning.course.units import Unit, find_unit, units


class MarkJson(TypedDict):
    cards: list[str]
    right: bool


class TurnMarkJson(MarkJson):
    turn: int


class TryJson(TypedDict):
    card: str
    run: list[str]
    right: bool


class AttemptJson(TypedDict):
    """Browsers store this, so its keys are fixed. An older one has no ``tries``."""

    unit: str
    seed: int
    reviews: list[str]
    answers: list[MarkJson]
    record: RecordJson
    turns: list[TurnMarkJson]
    tries: list[TryJson]


class UnitResultJson(TypedDict):
    """``right`` of ``count`` marks were right.

    ``missed`` are cards to bring back in later units, and ``cleared`` need not come back again.
    """

    stars: int
    passed: bool
    right: int
    count: int
    missed: list[str]
    cleared: list[str]


@dataclass(frozen=True)
class Attempt:
    """``reviews`` are cards that the child missed before, and ``answers`` the questions' marks."""

    unit: Unit
    seed: int
    reviews: tuple[FamilyCard, ...]
    answers: tuple[Mark, ...]
    match: Match

    @classmethod
    def start(cls, unit: Unit, seed: int, missed: Iterable[str] = ()) -> "Attempt":
        """``missed`` has ids, the oldest first. Only cards of earlier units come back."""
        known = [family_cards()[card] for card in dict.fromkeys(missed) if card in family_cards()]
        earlier = [card for card in known if units()[card.unit].number < unit.number]
        reviews = tuple(earlier[:MAX_REVIEWS])
        return cls(unit, seed, reviews, (), Match.deal(unit, seed, reviews))

    @cached_property
    def question(self) -> Question | None:
        """The next question, or None once all are answered."""
        if len(self.answers) >= QUESTIONS:
            return None
        return questions(self.unit, self.seed, self.reviews)[len(self.answers)]

    def answer(self, solves: bool) -> "Attempt":
        if self.question is None:
            raise IllegalMove("course_no_question")
        mark = Mark((self.question.card.id,), solves == self.question.solves)
        return replace(self, answers=(*self.answers, mark))

    @property
    def answered(self) -> list[Judgement]:
        asked = questions(self.unit, self.seed, self.reviews)
        return [
            Judgement(card.kind, card.code, run, solves=Question(card, run).solves == mark.right)
            for (card, run), mark in zip(asked, self.answers, strict=False)
        ]

    @property
    def judgements(self) -> list[Judgement]:
        """What the answers and the plays show of how the child reads."""
        return [*self.answered, *(each.judgement for each in self.match.tries)]

    @property
    def solved(self) -> list[str]:
        """The cards that the child has solved from their code, whose titles may now be shown."""
        return _cards(mark for mark in self.match.marks.values() if mark.right)

    def result(self) -> UnitResultJson | None:
        """None until the questions and the match are both over. Who won makes no difference."""
        if len(self.answers) < QUESTIONS or not self.match.state.is_over:
            return None
        turns = list(self.match.marks.values())
        marks, earned = [*self.answers, *turns], stars(self.answers, turns)
        missed = _cards(mark for mark in marks if not mark.right)
        return {
            "stars": earned,
            "passed": earned >= STARS_TO_PASS,
            "right": sum(mark.right for mark in marks),
            "count": len(marks),
            "missed": missed,
            "cleared": [card for card in _cards(marks) if card not in missed],
        }

    def to_json(self) -> AttemptJson:
        return {
            "unit": self.unit.id,
            "seed": self.seed,
            "reviews": [card.id for card in self.reviews],
            "answers": [_mark_json(mark) for mark in self.answers],
            "record": self.match.state.record(),
            "turns": [
                {**_mark_json(mark), "turn": turn} for turn, mark in self.match.marks.items()
            ],
            "tries": [
                {"card": card, "run": list(run), "right": right}
                for card, run, right in self.match.tries
            ],
        }

    @classmethod
    def from_json(cls, source: object) -> "Attempt":
        """Raises ``BadSetup`` or ``BadRecord``."""
        data = validate.mapping(source, "attempt")
        unit = find_unit(data.get("unit"))
        state = from_record(validate.mapping(data.get("record"), "record"))
        if state.game != unit.game or not state.view(None).rules.options["rounds"]:
            raise BadSetup("course_other_game")
        turns = [
            validate.mapping(turn, "turns") for turn in validate.items(data.get("turns"), "turns")
        ]
        marks = {validate.number(turn.get("turn"), "turn"): _read_mark(turn) for turn in turns}
        tries = validate.items(data.get("tries", ()), "tries")[-MAX_TRIES:]
        return cls(
            unit,
            validate.number(data.get("seed"), "seed"),
            tuple(family_cards()[card] for card in _read_cards(data.get("reviews"), "reviews")),
            tuple(map(_read_mark, validate.items(data.get("answers"), "answers"))),
            Match(state, marks, tuple(map(_read_try, tries))),
        )


def _cards(marks: Iterable[Mark]) -> list[str]:
    return list(dict.fromkeys(card for mark in marks for card in mark.cards))


def _mark_json(mark: Mark) -> MarkJson:
    return {"cards": list(mark.cards), "right": mark.right}


def _read_mark(source: object) -> Mark:
    mark = validate.mapping(source, "mark")
    cards = _read_cards(mark.get("cards"), "cards")
    return Mark(tuple(cards), validate.flag(mark.get("right"), "right"))


def _read_try(source: object) -> Try:
    tried = validate.mapping(source, "tries")
    faces, run = sorted(NUMBER_PILE_CARDS), validate.items(tried.get("run"), "run")
    if not 0 < len(run) <= MAX_RUN:
        raise BadSetup("run_length", limit=MAX_RUN)
    return Try(
        validate.choice(tried.get("card"), "card", family_cards()),
        tuple(validate.choice(face, "run", faces) for face in run),
        validate.flag(tried.get("right"), "right"),
    )


def _read_cards(source: object, field: str) -> Sequence[str]:
    return [validate.choice(card, field, family_cards()) for card in validate.items(source, field)]
