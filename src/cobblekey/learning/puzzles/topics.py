"""Choosing an Action Card for a topic, and making a puzzle that tests it."""

import random
from functools import cache

from cobblekey.cards.deck import KINDS, ActionCard, standard_deck
from cobblekey.core.errors import BadSetup, excerpt
from cobblekey.learning.puzzles import playing, reading, tables
from cobblekey.learning.puzzles.model import Draft

# Each gives None when its luck is bad.
_ATTEMPTS = {
    "solves": reading.solves,
    "asterisk": reading.asterisk,
    "wrong-play": playing.wrong_play,
    "best-play": playing.best_play,
}


@cache
def topics() -> dict[str, list[ActionCard]]:
    """The standard Action Cards under each kind, concept and id."""
    found: dict[str, list[ActionCard]] = {kind: [] for kind in KINDS}
    for card in standard_deck().actions.values():
        for topic in (card.kind, card.concept, card.id):
            found.setdefault(topic, []).append(card)
    return found


def pick(topic: str | None, level: int, rng: random.Random) -> ActionCard:
    """One of a topic's cards, as near to the level as it has any."""
    actions = standard_deck().actions
    if topic is not None and (not isinstance(topic, str) or topic not in topics()):
        known = [name for name in topics() if name not in actions]
        raise BadSetup("puzzle_topic", topic=excerpt(topic), known=known)
    cards = topics()[topic] if topic else list(actions.values())
    gap = min(abs(card.level - level) for card in cards)
    return rng.choice([card for card in cards if abs(card.level - level) == gap])


def draft(kind: str, card: str, level: int, rng: random.Random) -> Draft:
    while True:
        found = _ATTEMPTS[kind](card, level, rng)
        if found and tables.could_be_dealt(found.position):
            return found
