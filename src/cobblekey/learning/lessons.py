"""What a lesson needs: a deck of chosen concepts, a quiz on them, and evidence from play."""

import math
import random
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from cobblekey.cards.deck import ActionCard, Deck, read_deck, standard_deck
from cobblekey.cards.numbers import FACES
from cobblekey.cards.rules import CardRules
from cobblekey.core import validate
from cobblekey.core.errors import IllegalMove, TooComplex
from cobblekey.core.messages import catalogue
from cobblekey.core.state import View

ENOUGH_ACTIONS = 40
MAX_COPIES = 26
CHOICES = 4
LENGTHS = (1, 2, 2, 2, 3, 3, 3, 4)
SEARCH_STEPS = 300_000
MANY_CONCEPTS = 5


class Reading(NamedTuple):
    """A run that a pupil took to solve a card, and whether it does."""

    card: dict[str, Any]
    cards: Sequence[str]
    right: bool


def concepts() -> list[str]:
    """In the order of the catalogue, which is that of a first course."""
    return [key.split(".")[1] for key in catalogue() if re.fullmatch(r"concept\..+\.name", key)]


def concept_deck(chosen: Sequence[str]) -> dict[str, Any]:
    """The standard cards that teach some concepts, with enough copies for any table."""
    wanted = {validate.choice(concept, "concepts", concepts()) for concept in chosen}
    deck = standard_deck().to_json()
    cards = [card for card in deck["actions"] if card["concept"] in wanted]
    copies = min(MAX_COPIES, math.ceil(ENOUGH_ACTIONS / len(cards)))
    return deck | {"actions": [card | {"copies": copies} for card in cards]}


def described(card: ActionCard) -> dict[str, Any]:
    """A card for a report. One with no concept of its own counts under its kind."""
    facts = {"kind": card.kind, "points": card.points, "code": card.code, "title": card.name}
    return facts | {"concept": card.concept or card.kind}


def readings(view: View, notation: str) -> list[Reading]:
    """What a play, right or wrong, says of its player's reading. Other moves say nothing."""
    rules, found = view.rules, []
    if isinstance(rules, CardRules):
        with suppress(IllegalMove, TooComplex):
            play = rules.shape(view.observation.face_up, view.to_move, rules.parse(notation))
            fault = rules.fault(view.observation.face_up, play)
            for run in play.runs:
                right = not (fault and run in fault.runs)
                found.append(Reading(described(rules.deck.actions[run.action]), run.cards, right))
    return found


def quiz(material: Mapping[str, Any] | None, seed: int) -> list[dict[str, Any]]:
    """Questions on every concept of a deck: which one of four runs solves this card?

    Each has its ``card``, its ``choices`` and the index of its ``answer``.
    """
    deck, rng = standard_deck() if material is None else read_deck(material), random.Random(seed)
    by_concept: dict[str, dict[str, ActionCard]] = {}
    for card in deck.actions.values():
        by_concept.setdefault(described(card)["concept"], {}).setdefault(card.code, card)
    each = 2 if len(by_concept) > MANY_CONCEPTS else 3
    questions = []
    for cards in by_concept.values():
        easiest = sorted(cards.values(), key=lambda card: card.level)[: 2 * each]
        found = (_question(deck, card, rng) for card in (easiest * each)[: 2 * each])
        questions += [question for question in found if question][:each]
    return questions


def _question(deck: Deck, card: ActionCard, rng: random.Random) -> dict[str, Any] | None:
    """Try runs until one solves the card, then change a card of it to find ones that do not.

    It is None for a card that almost nothing solves, or almost everything.
    """
    program, faces, steps = deck.judges[card.id].program, list(FACES), 0
    right: tuple[str, ...] = ()
    wrong: dict[tuple[str, ...], None] = {}
    while len(wrong) < CHOICES - 1:
        if right:
            at = rng.randrange(len(right))
            run = (*right[:at], rng.choice(faces), *right[at + 1 :])
        else:
            run = tuple(rng.choices(faces, k=1 if card.takes_one else rng.choice(LENGTHS)))
        verdict = program.run([FACES[each] for each in run])
        steps += verdict.steps + 10
        if steps > SEARCH_STEPS:
            return None
        if verdict.solved:
            right = right or run
        elif right:
            wrong[run] = None
    choices = rng.sample([right, *wrong], CHOICES)
    return {"card": described(card), "choices": choices, "answer": choices.index(right)}
