"""Puzzles on a teacher's own cards, of which some may give none."""

import random
from collections.abc import Sequence
from contextlib import suppress

from cobblekey.cards.deck import ActionCard, ActionCardJson, Deck, read_deck
from cobblekey.core.errors import TooComplex
from cobblekey.learning.puzzles.card_kind import CardPuzzleKind, nearest_to_level
from cobblekey.learning.puzzles.kinds import KINDS
from cobblekey.learning.puzzles.model import Puzzle
from cobblekey.learning.puzzles.runs import is_puzzling

MAX_CARDS = 40
CARDS_TRIED = 4
ATTEMPTS_PER_CARD = 25


def puzzle_cards(material: object, level: int, rng: random.Random) -> list[ActionCardJson]:
    """Up to ``MAX_CARDS`` different cards that can make a puzzle, those nearest the level first."""
    deck = read_deck(material)
    cards = [card for card in deck.actions.values() if card.id not in deck.copy_of]
    rng.shuffle(cards)
    cards.sort(key=lambda card: abs((card.level or level) - level))
    return [card.to_json() for card in cards[:MAX_CARDS] if _is_puzzling(deck, card)]


def deck_puzzle(kind: str, seed: int, level: int, cards: Sequence[ActionCardJson]) -> Puzzle | None:
    """A puzzle on what ``puzzle_cards`` gave. None if this kind does not suit those cards."""
    definition, deck = KINDS[kind], read_deck({"actions": cards})
    if not isinstance(definition, CardPuzzleKind):
        return None
    maker, rng = type(definition)(deck), random.Random(f"{kind}/{seed}/{level}")
    nearest = nearest_to_level(list(deck.actions.values()), level)
    for card in rng.choices(nearest, k=CARDS_TRIED):
        with suppress(TooComplex):
            if found := maker.on_card(card, level, rng, ATTEMPTS_PER_CARD):
                return Puzzle(kind, seed, level, None, definition=definition, **vars(found))
    return None


def _is_puzzling(deck: Deck, card: ActionCard) -> bool:
    try:
        return is_puzzling(deck.trees[card.id])
    except TooComplex:
        return False
