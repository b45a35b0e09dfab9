"""What a lesson needs: a deck for some concepts or a unit, and a quiz on it."""

import math
import random
from collections.abc import Iterator, Mapping, Sequence

from typing_extensions import TypedDict

from cobblekey.cards.deck import (
    ActionCard,
    ActionCardJson,
    Deck,
    DeckJson,
    read_deck,
    standard_deck,
)
from cobblekey.cards.families import extra_cards, family_cards
from cobblekey.core import validate
from cobblekey.learning.check_up.maker import ONE_OF_FOUR, Candidate, QuestionMaker, Rivals
from cobblekey.learning.check_up.model import RUNS, Card
from cobblekey.learning.check_up.readers import ONLY, SOUND
from cobblekey.learning.check_up.samples import sample_of
from cobblekey.learning.concepts import CONCEPTS
from cobblekey.learning.course.units import Unit

MIN_ACTION_CARDS = 40
MAX_COPIES = 26
CHOICES = RUNS
CARDS_PER_QUESTION = 3
UNIT_QUESTIONS = 6
MANY_CONCEPTS = 5
MAX_CONCEPTS = 20
MAX_STEPS = 15_000_000
"""For sampling a quiz's cards, shared equally among its concepts."""

_EACH_MISREADING = [Rivals(SOUND, reader, 1.0) for reader in ONLY.values()]


class ReportCardJson(TypedDict):
    """An Action Card as a class's report names it. Class events store it, so its keys are fixed."""

    kind: str
    points: int
    code: str
    title: str
    concept: str


class QuizItemJson(TypedDict):
    """Which of ``choices`` solves the card? ``answer`` is its index. Class events store it."""

    card: ReportCardJson
    choices: list[list[str]]
    answer: int


def concept_deck(chosen: Sequence[str]) -> DeckJson:
    """The standard and family cards that teach some concepts, with enough copies for any table."""
    wanted = {validate.choice(concept, "concepts", CONCEPTS) for concept in chosen}
    deck = standard_deck().to_json()
    families = [*family_cards().values(), *extra_cards().values()]
    cards = [*deck["actions"], *(card.to_json() for card in families)]
    deck["actions"] = _with_copies([card for card in cards if card["concept"] in wanted])
    return deck


def unit_deck(*units: Unit) -> DeckJson:
    """Some units' cards, with enough copies for any table, and the Asterisks of their matches."""
    deck = standard_deck().to_json()
    deck["actions"] = _with_copies([card.to_json() for unit in units for card in unit.cards])
    deck["numbers"]["asterisks"] = max(unit.asterisks for unit in units)
    return deck


def report_card(card: ActionCard) -> ReportCardJson:
    """A card for a report. One with no concept of its own counts under its kind."""
    return {
        "kind": card.kind,
        "points": card.points,
        "code": card.code,
        "title": card.name,
        "concept": card.concept or card.kind,
    }


def unit_quiz(unit: Unit, seed: int) -> list[QuizItemJson]:
    return quiz(unit_deck(unit), seed, UNIT_QUESTIONS)


def quiz(
    material: Mapping[str, object] | None, seed: int, total: int | None = None
) -> list[QuizItemJson]:
    """One-of-four questions on every concept of a deck, or of the standard deck for None.

    Of more than ``MAX_CONCEPTS``, that many are picked at random.
    A ``total`` of questions is shared equally among the concepts.
    """
    deck = standard_deck() if material is None else read_deck(material)
    rng = random.Random(seed)
    by_concept = _distinct_cards_by_concept(deck)
    if len(by_concept) > MAX_CONCEPTS:
        picked = set(rng.sample(list(by_concept), MAX_CONCEPTS))
        by_concept = {name: cards for name, cards in by_concept.items() if name in picked}
    per_concept = 2 if len(by_concept) > MANY_CONCEPTS else 3
    if total is not None:
        per_concept = math.ceil(total / len(by_concept))
    maker = QuestionMaker(rng, ONE_OF_FOUR)
    questions: list[QuizItemJson] = []
    for cards in by_concept.values():
        # Shuffled, since a family's cards come together and are much alike.
        easiest = sorted(rng.sample(cards, len(cards)), key=lambda card: card.level)
        usable = _usable(easiest[: CARDS_PER_QUESTION * per_concept], MAX_STEPS // len(by_concept))
        questions += _questions(maker, usable, per_concept)
    return questions


def _with_copies(cards: Sequence[ActionCardJson]) -> list[ActionCardJson]:
    copies = min(MAX_COPIES, math.ceil(MIN_ACTION_CARDS / len(cards)))
    return [{**card, "copies": copies} for card in cards]


def _distinct_cards_by_concept(deck: Deck) -> dict[str, list[ActionCard]]:
    by_concept: dict[str, dict[str, ActionCard]] = {}
    for card in deck.actions.values():
        by_code = by_concept.setdefault(report_card(card)["concept"], {})
        by_code.setdefault(card.code, card)
    return {concept: list(by_code.values()) for concept, by_code in by_concept.items()}


def _usable(cards: Sequence[ActionCard], steps: int) -> dict[Card, ActionCard]:
    """Those that some runs solve and others do not, for as long as the steps last."""
    usable = {}
    for action in cards:
        card = Card(action.kind, action.code)
        sample = sample_of(card)
        if sample.groups:
            usable[card] = action
        steps -= sample.steps
        if steps < 0:
            break
    return usable


def _questions(
    maker: QuestionMaker, cards: Mapping[Card, ActionCard], count: int
) -> Iterator[QuizItemJson]:
    candidates = [Candidate(card, action.concept) for card, action in cards.items()]
    asked: set[Card] = set()
    for _ in range(count):
        fresh = [candidate for candidate in candidates if candidate.card not in asked]
        question = maker.make(fresh or candidates, _EACH_MISREADING)
        if question:
            asked.add(question.card)
            yield {
                "card": report_card(cards[question.card]),
                "choices": [list(run) for run in question.runs],
                "answer": question.truths.index(True),
            }
