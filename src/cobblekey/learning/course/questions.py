"""A unit's questions. Each asks whether one run solves one card."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from cobblekey.cards.deck import ONE_CARD_KINDS
from cobblekey.cards.families import FamilyCard, family_cards
from cobblekey.cards.hands import Cards
from cobblekey.cards.language import Program, compile_card
from cobblekey.cards.numbers import FACES
from cobblekey.learning.course.units import Unit
from cobblekey.learning.misreadings import MISREADINGS, misread
from cobblekey.learning.puzzles.runs import card_distance, with_card

QUESTIONS = 14
MAX_REVIEWS = 3
RUN_LENGTHS = (1, 2, 2, 3, 3)
"""The lengths of the runs that are tried. The repeats are weights."""
RUNS_COMPARED = 3
CARDS_COMPARED = 3


class Question(NamedTuple):
    card: FamilyCard
    run: Cards

    @property
    def solves(self) -> bool:
        return _solves(_program(self.card.id), self.run)


def questions(unit: Unit, seed: int, reviews: Sequence[FamilyCard] = ()) -> list[Question]:
    """Questions on a unit's cards, with some on ``reviews``, which were missed before, among them.

    The run is picked first, and then a coin says whether the card is one that it solves. So nothing
    about a run, or about earlier answers, gives an answer away.
    """
    return list(_questions(unit, seed, tuple(card.id for card in reviews[:MAX_REVIEWS])))


@lru_cache(maxsize=256)
def _questions(unit: Unit, seed: int, reviews: tuple[str, ...]) -> Sequence[Question]:
    """Cached, since each answer of an attempt asks again."""
    rng = random.Random(f"{unit.id}/{seed}")
    found = [_review_question(family_cards()[card], rng) for card in reviews]
    while len(found) < QUESTIONS:
        asked = Counter(question.card.id for question in found)
        pairs = [_contrast(unit, asked, rng) for _ in range(RUNS_COMPARED)]
        best = min(pairs, key=lambda pair: sum(_rank(question, asked) for question in pair))
        found.append(rng.choice(best))
    rng.shuffle(found)
    # Easier cards come first.
    return sorted(found, key=lambda question: question.card.level)


def _contrast(unit: Unit, asked: Counter[str], rng: random.Random) -> tuple[Question, Question]:
    """Two questions on one run: a card that it solves, and a card that it does not."""
    cards = unit.cards
    while True:
        run = _solving_run(rng.choice(cards), rng)
        sides: dict[bool, list[Question]] = {True: [], False: []}
        for card in sorted(rng.sample(cards, len(cards)), key=lambda card: asked[card.id]):
            question = Question(card, run)
            sides[question.solves].append(question)
        if sides[False]:
            solved, missed = (
                min(side[:CARDS_COMPARED], key=lambda question: _rank(question, asked))
                for side in sides.values()
            )
            return solved, missed


def _rank(question: Question, asked: Counter[str]) -> int:
    """Lower is better: a fresh card, on a run that is close to its boundary or easily misread."""
    return 2 * asked[question.card.id] - _telling(question.card.id, question.run)


@lru_cache(maxsize=20_000)
def _telling(card: str, run: Cards) -> int:
    program = _program(card)
    verdict = _solves(program, run)
    is_close = any(_solves(program, near) != verdict for near in _adjacent_runs(run))
    readings = (misread(program, name) for name in MISREADINGS)
    is_misread = any(_solves(reading, run) != verdict for reading in readings if reading)
    return is_close + is_misread


def _review_question(card: FamilyCard, rng: random.Random) -> Question:
    """A run that solves the card, or one beside it that does not."""
    while True:
        solving = _solving_run(card, rng)
        nearby = [Question(card, run) for run in _adjacent_runs(solving)]
        if misses := [question for question in nearby if not question.solves]:
            return rng.choice([Question(card, solving), rng.choice(misses)])


def _solving_run(card: FamilyCard, rng: random.Random) -> Cards:
    faces = list(FACES)
    while True:
        length = 1 if card.kind in ONE_CARD_KINDS else rng.choice(RUN_LENGTHS)
        run = tuple(rng.choices(faces, k=length))
        if _solves(_program(card.id), run):
            return run


def _adjacent_runs(run: Cards) -> Iterator[Cards]:
    """The runs with one card's colour changed, or its value changed by one."""
    for at, card in enumerate(run):
        for other in FACES:
            if card_distance(card, other) == 1:
                yield with_card(run, at, other)


@cache
def _program(card: str) -> Program:
    found = family_cards()[card]
    return compile_card(found.code, found.kind in ONE_CARD_KINDS)


def _solves(program: Program, run: Cards) -> bool:
    return program.run([FACES[card] for card in run]).solved
