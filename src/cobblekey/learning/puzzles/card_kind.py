"""The base class of the puzzle kinds that test one Action Card."""

import random
from abc import abstractmethod
from dataclasses import replace

from cobblekey.cards.deck import ActionCard
from cobblekey.games.cobble.rules import Cobble
from cobblekey.learning.puzzles.cobble_positions import CobblePosition, could_be_dealt
from cobblekey.learning.puzzles.model import Puzzle, PuzzleContent, PuzzleKind
from cobblekey.learning.puzzles.topics import topic_cards

ATTEMPTS_PER_CARD = 500
"""Then another is picked: a card that nearly anything solves gives too few wrong choices."""

CardPuzzle = Puzzle[CobblePosition]
CardPuzzleContent = PuzzleContent[CobblePosition]


class CardPuzzleKind(PuzzleKind[CobblePosition]):
    """Picks a card for the topic, and repeats ``attempt`` until it succeeds."""

    game = Cobble.game

    @abstractmethod
    def attempt(self, card: str, level: int, rng: random.Random) -> CardPuzzleContent | None:
        """One random try at a puzzle that tests ``card``. None if it came out unsuitable."""

    def generate(self, level: int, topic: str | None, rng: random.Random) -> CardPuzzleContent:
        while True:
            card = _pick_card(topic, level, rng)
            for _ in range(ATTEMPTS_PER_CARD):
                found = self.attempt(card.id, level, rng)
                if found and could_be_dealt(found.position):
                    return replace(found, card=card.id, concept=card.concept)


def _pick_card(topic: str | None, level: int, rng: random.Random) -> ActionCard:
    """A random one of the topic's cards, from those nearest to the level."""
    cards = topic_cards(topic)
    gap = min(abs(card.level - level) for card in cards)
    return rng.choice([card for card in cards if abs(card.level - level) == gap])
