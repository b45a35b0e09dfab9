"""The base class of the puzzle kinds that test one Action Card."""

import random
from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from cobblekey.cards.deck import ActionCard, Deck
from cobblekey.cards.hands import Cards
from cobblekey.cards.own_cards import own_deck
from cobblekey.games.cobble.rules import Cobble
from cobblekey.learning.puzzles.cobble_positions import CobblePosition, could_be_dealt
from cobblekey.learning.puzzles.model import Puzzle, PuzzleContent, PuzzleKind
from cobblekey.learning.puzzles.topics import companion_cards, topic_cards

ATTEMPTS_PER_CARD = 500
"""Then another is picked: a card that nearly anything solves gives too few wrong choices."""

CardPuzzle = Puzzle[CobblePosition]
CardPuzzleContent = PuzzleContent[CobblePosition]


class JudgedRun(NamedTuple):
    """Whether an answer takes a run to solve a card, and whether it does."""

    action: str
    cards: Cards
    took: bool
    solves: bool


class CardPuzzleKind(PuzzleKind[CobblePosition]):
    """Picks a card for the topic, and repeats ``attempt`` until it succeeds."""

    game = Cobble.game

    def __init__(self, teachers_deck: Deck | None = None) -> None:
        self._teachers_deck = teachers_deck

    @property
    def deck(self) -> Deck:
        return self._teachers_deck or own_deck()

    def companions(self, card: str, level: int) -> list[str]:
        """The other cards that a puzzle on ``card`` may show."""
        if self._teachers_deck is None:
            return companion_cards(card, level)
        hardest = max(level, self.deck.actions[card].level)
        others = self.deck.actions.values()
        return [other.id for other in others if other.id != card and other.level <= hardest]

    @abstractmethod
    def attempt(self, card: str, level: int, rng: random.Random) -> CardPuzzleContent | None:
        """One random try at a puzzle that tests ``card``. None if it came out unsuitable."""

    def judged_runs(self, puzzle: CardPuzzle, answer: str) -> list[JudgedRun]:
        """The verdicts on runs that a readable answer amounts to, for a class's report."""
        return []

    def generate(self, level: int, topic: str | None, rng: random.Random) -> CardPuzzleContent:
        while True:
            card = rng.choice(nearest_to_level(topic_cards(topic), level))
            if found := self.on_card(card, level, rng, ATTEMPTS_PER_CARD):
                return found

    def on_card(
        self, card: ActionCard, level: int, rng: random.Random, attempts: int
    ) -> CardPuzzleContent | None:
        for _ in range(attempts):
            found = self.attempt(card.id, level, rng)
            if found and could_be_dealt(self.deck, found.position):
                return replace(found, card=card.id, concept=card.concept)
        return None


def nearest_to_level(cards: Sequence[ActionCard], level: int) -> list[ActionCard]:
    """A card with no level suits any."""
    gaps = [abs((card.level or level) - level) for card in cards]
    least = min(gaps)
    return [card for card, gap in zip(cards, gaps, strict=True) if gap == least]
