"""What a lesson needs: a deck for some concepts or a unit, a quiz on it, and evidence from play."""

import math
import random
from collections.abc import Mapping, Sequence
from typing import NamedTuple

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
from cobblekey.cards.numbers import FACES
from cobblekey.cards.rules import CardRules
from cobblekey.core import validate
from cobblekey.core.errors import IllegalMove, TooComplex
from cobblekey.core.state import View
from cobblekey.learning.concepts import CONCEPTS
from cobblekey.learning.course.units import Unit

MIN_ACTION_CARDS = 40
MAX_COPIES = 26
CHOICES = 4
RUN_LENGTHS = (1, 2, 2, 2, 3, 3, 3, 4)
"""The lengths of the runs that a quiz tries. The repeats are weights."""
MAX_SEARCH_STEPS = 300_000
STEPS_PER_TRY = 10
UNIT_QUESTIONS = 6
MANY_CONCEPTS = 5
MAX_CONCEPTS = 20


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


class Reading(NamedTuple):
    """A run that a pupil offered for a card, and whether it solves that card."""

    card: ReportCardJson
    cards: Sequence[str]
    right: bool


def concept_deck(chosen: Sequence[str]) -> DeckJson:
    """The standard and family cards that teach some concepts, with enough copies for any table."""
    wanted = {validate.choice(concept, "concepts", CONCEPTS) for concept in chosen}
    deck = standard_deck().to_json()
    families = [*family_cards().values(), *extra_cards().values()]
    cards = [*deck["actions"], *(card.to_json() for card in families)]
    deck["actions"] = _with_copies([card for card in cards if card["concept"] in wanted])
    return deck


def unit_deck(unit: Unit) -> DeckJson:
    """A unit's cards, with enough copies for any table, and as many Asterisks as its match has."""
    deck = standard_deck().to_json()
    deck["actions"] = _with_copies([card.to_json() for card in unit.cards])
    deck["numbers"]["asterisks"] = unit.asterisks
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


def readings(view: View, notation: str) -> list[Reading]:
    """One ``Reading`` for each run of a play, right or wrong. Any other move gives none."""
    rules = view.rules
    if not isinstance(rules, CardRules):
        return []
    try:
        play = rules.shape(view.observation.face_up, view.to_move, rules.parse(notation))
        fault = rules.fault(view.observation.face_up, play)
    except (IllegalMove, TooComplex):
        return []
    wrong_runs = fault.runs if fault else ()
    return [
        Reading(report_card(rules.deck.actions[run.action]), run.cards, run not in wrong_runs)
        for run in play.runs
    ]


def unit_quiz(unit: Unit, seed: int) -> list[QuizItemJson]:
    return quiz(unit_deck(unit), seed, UNIT_QUESTIONS)


def quiz(
    material: Mapping[str, object] | None, seed: int, total: int | None = None
) -> list[QuizItemJson]:
    """Questions on every concept of a deck, or of the standard deck for None.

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
    # Twice as many cards are tried as are needed, since some give no question.
    tries = 2 * per_concept
    questions: list[QuizItemJson] = []
    for cards in by_concept.values():
        # Shuffled, since a family's cards come together and are much alike.
        easiest_first = sorted(rng.sample(cards, len(cards)), key=lambda card: card.level)
        candidates = (easiest_first * per_concept)[:tries]
        found = [_question(deck, card, rng) for card in candidates]
        questions += [question for question in found if question][:per_concept]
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


def _question(deck: Deck, card: ActionCard, rng: random.Random) -> QuizItemJson | None:
    """Try random runs until one solves the card, then change one card of it to find wrong ones.

    Returns None if the search runs out of steps: almost nothing solves the card, or almost all.
    """
    program = deck.trees[card.id].program
    faces = list(FACES)
    steps = 0
    right: tuple[str, ...] = ()
    wrong: list[tuple[str, ...]] = []
    while len(wrong) < CHOICES - 1:
        if right:
            at = rng.randrange(len(right))
            run = (*right[:at], rng.choice(faces), *right[at + 1 :])
        else:
            run = tuple(rng.choices(faces, k=1 if card.takes_one else rng.choice(RUN_LENGTHS)))
        verdict = program.run([FACES[each] for each in run])
        steps += verdict.steps + STEPS_PER_TRY
        if steps > MAX_SEARCH_STEPS:
            return None
        if not right:
            if verdict.solved:
                right = run
        elif not verdict.solved and run not in wrong:
            wrong.append(run)
    choices = rng.sample([right, *wrong], CHOICES)
    return {
        "card": report_card(card),
        "choices": [list(run) for run in choices],
        "answer": choices.index(right),
    }
