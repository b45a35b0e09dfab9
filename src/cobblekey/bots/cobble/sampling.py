"""Samples of the next player's hand, and of what a draw would bring."""

import random
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import cast

from cobblekey.cards import hands
from cobblekey.cards.card_tracker import CardTracker
from cobblekey.cards.hands import Cards
from cobblekey.core.state import View
from cobblekey.games.cobble.rules import Cobble


class HandSampler:
    """Deals through shuffles of the unseen cards, so that a few samples cover them evenly."""

    def __init__(self, view: View, rng: random.Random) -> None:
        self._rng = rng
        self._observation = view.observation
        self._rival = (view.to_move + 1) % view.rules.players
        unseen = cast(Cobble, view.rules).unseen(view.observation)
        located = CardTracker(view.seat, view.log).located()
        self._known = hands.split(card for card, seat in located if seat == self._rival)
        self.unseen = sorted(unseen.elements())
        everything = hands.split(self.unseen)
        unseen.subtract(card for card, _ in located)
        loose = hands.split(sorted(unseen.elements()))
        self._pools = [some or all_of for some, all_of in zip(loose, everything, strict=True)]
        self._draws: list[list[Cards]] = [[], []]

    def rival_hands(self, count: int) -> list[Cards]:
        held = self._observation.held[self._rival]
        numbers, actions = (
            islice(self._deals(self._pools[side], held[side] - len(self._known[side])), count)
            for side in (0, 1)
        )
        known = self._known[0] + self._known[1]
        return [tuple(sorted(known + a + b)) for a, b in zip(numbers, actions, strict=True)]

    def refilled(self, kept: Cards, draw: Sequence[int], count: int) -> list[Cards]:
        """Samples of the hand after a draw. All calls share the draws, so they compare fairly."""
        for side, pool in enumerate(self._pools):
            if not self._draws[side]:
                self._draws[side] = list(islice(self._deals(pool, hands.FULL_HAND), count))
        pairs = zip(*self._draws, strict=True)
        return [tuple(sorted(kept + a[: draw[0]] + b[: draw[1]])) for a, b in pairs]

    def _deals(self, pool: Cards, size: int) -> Iterator[Cards]:
        size = min(size, len(pool))
        while size <= 0:
            yield ()
        while True:
            cards = self._rng.sample(pool, len(pool))
            for start in range(0, len(cards) - size + 1, size):
                yield tuple(cards[start : start + size])
