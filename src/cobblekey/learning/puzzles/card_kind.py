"""The base class of the puzzle kinds that test one standard Action Card."""

import random
from abc import abstractmethod
from dataclasses import replace
from functools import cache

from cobblekey.cards.deck import KINDS, ActionCard, standard_deck
from cobblekey.core.errors import BadSetup, excerpt
from cobblekey.games.cobble.rules import Cobble
from cobblekey.learning.puzzles.cobble_positions import CobblePosition, could_be_dealt
from cobblekey.learning.puzzles.model import Puzzle, PuzzleContent, PuzzleKind

CardPuzzle = Puzzle[CobblePosition]
CardPuzzleContent = PuzzleContent[CobblePosition]


class CardPuzzleKind(PuzzleKind[CobblePosition]):
    """Picks a card for the topic, and repeats ``attempt`` until it succeeds."""

    game = Cobble.game

    @abstractmethod
    def attempt(self, card: str, level: int, rng: random.Random) -> CardPuzzleContent | None:
        """One random try at a puzzle that tests ``card``. None if it came out unsuitable."""

    def generate(self, level: int, topic: str | None, rng: random.Random) -> CardPuzzleContent:
        card = _pick_card(topic, level, rng)
        while True:
            found = self.attempt(card.id, level, rng)
            if found and could_be_dealt(found.position):
                return replace(found, card=card.id, concept=card.concept)


@cache
def _cards_by_topic() -> dict[str, list[ActionCard]]:
    """The standard Action Cards under each kind, concept and id."""
    found: dict[str, list[ActionCard]] = {kind: [] for kind in KINDS}
    for card in standard_deck().actions.values():
        for topic in (card.kind, card.concept, card.id):
            found.setdefault(topic, []).append(card)
    return found


def _pick_card(topic: str | None, level: int, rng: random.Random) -> ActionCard:
    """A random one of the topic's cards, from those nearest to the level."""
    actions = standard_deck().actions
    by_topic = _cards_by_topic()
    if topic is None:
        cards = list(actions.values())
    elif isinstance(topic, str) and topic in by_topic:
        cards = by_topic[topic]
    else:
        known = [name for name in by_topic if name not in actions]
        raise BadSetup("puzzle_topic", topic=excerpt(topic), known=known)
    gap = min(abs(card.level - level) for card in cards)
    return rng.choice([card for card in cards if abs(card.level - level) == gap])
