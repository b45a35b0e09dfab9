"""Many deals of the hidden cards at once, as rows of card numbers."""

import random
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any, cast

import numpy as np

from cobblekey.bots.cards.compiled.automata import CompiledDeck
from cobblekey.bots.jit import Array, ints
from cobblekey.cards import hands
from cobblekey.cards.card_tracker import CardTracker
from cobblekey.cards.hands import PILES
from cobblekey.cards.rules import CardRules
from cobblekey.core.state import View

Layout = Callable[[Sequence[Sequence[int]], Sequence[int], Sequence[int]], Array]
"""Makes a game's row from the hands, the Number pile and the Action pile."""

# Stand for a card of each pile in a row, until one is dealt. No other value of a row is so low.
_BLANKS = dict(zip(PILES, (-(1 << 40), -(1 << 41)), strict=True))


class Dealer:
    """The card tracker is too slow for every playout, so it places its clues once a batch."""

    def __init__(self, view: View, deck: CompiledDeck, layout: Layout) -> None:
        self._observation = view.observation
        self._tracker = CardTracker(view.seat, view.log)
        self._unseen = cast(CardRules[Any], view.rules).unseen(view.observation)
        self._numbers = deck.numbers | _BLANKS
        self._layout = layout

    def deal(self, count: int, rng: random.Random) -> tuple[Array, Array]:
        """The rows, with hands in no order, and a seed for the playouts of each."""
        held, numbers, actions = self._tracker.deal(
            self._observation, self._unseen, rng, blanks=True
        )
        number_of = self._numbers.__getitem__
        row = self._layout(
            [list(map(number_of, hand)) for hand in held],
            list(map(number_of, numbers)),
            list(map(number_of, actions)),
        )
        rows = np.tile(row, (count, 1))
        others = [hand for seat, hand in enumerate(held) if seat != self._observation.seat]
        placed = Counter(card for cards in (*others, numbers, actions) for card in cards)
        loose = hands.split(sorted((self._unseen - placed).elements()))
        luck = np.random.default_rng(rng.getrandbits(64))
        for blank, cards in zip(_BLANKS.values(), loose, strict=True):
            pool = np.tile(ints(list(map(number_of, cards))), (count, 1))
            rows[:, row == blank] = luck.permuted(pool, axis=1)
        return rows, luck.integers(1 << 31, size=count)


def chances(leads: Array, spread: float | Array) -> list[list[float]]:
    """A logistic curve of each lead. It is less noisy than a count of wins, and prefers points."""
    return cast(list[list[float]], (0.5 + 0.5 * np.tanh(leads / (2 * spread))).tolist())
