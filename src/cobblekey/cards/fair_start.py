"""The house rule ``fair_start``: points for the sides that the turn order puts behind."""

from collections.abc import Mapping
from typing import NamedTuple

from cobblekey.cards.deck import Deck

QUICK_GAME = {"level": 1, "rounds": 6}


class FittedPoints(NamedTuple):
    """By number of players, each side's starting points in turn order.

    ``python -m benchmarks.fair_start --fit`` finds them, for the standard deck alone.
    """

    full: Mapping[int, tuple[int, ...]]
    quick: Mapping[int, tuple[int, ...]]


def plays_alike(deck: Deck, other: Deck) -> bool:
    """Whether two decks differ only in their words. A stored table has its own copy of a deck."""

    def in_play(cards: Deck) -> object:
        code = [(card.kind, card.code) for card in cards.actions.values()]
        return cards.numbers, cards.points, code

    return in_play(deck) == in_play(other)
