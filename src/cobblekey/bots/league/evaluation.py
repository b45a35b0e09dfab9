"""What a League hand could score on the face-up cards, now and in its next few turns."""

from collections.abc import Collection
from typing import NamedTuple

from cobblekey.cards.budget import Budget
from cobblekey.cards.completions import solving_runs
from cobblekey.cards.hands import Cards
from cobblekey.cards.numbers import ASTERISK
from cobblekey.games.league.offer import Offer
from cobblekey.games.league.rules import League

# In points of the standard deck.
ASTERISK_WORTH = 1.5
LAST_CARD_WORTH = 2.0

COMMUNITY_LASTS = 0.75
"""The chance that a community card is still there at a player's next turn."""
MAX_RUN = 5
_BUDGET_SHARE = 0.3


class Solve(NamedTuple):
    """Cards that solve an Action Card in some order."""

    points: int
    action: str
    cards: Cards


class HandEvaluator:
    """A card whose code is too slow to look ahead with is taken to score nothing."""

    def __init__(self, rules: League, offer: Offer) -> None:
        self._deck = rules.deck
        self._offer = offer
        self._budget = Budget(_BUDGET_SHARE)

    def solves(self, seat: int, hand: Cards) -> list[Solve]:
        """Each set of cards once, best first."""
        points = self._deck.points
        found = set()
        for action in self._offer.open_to(seat):
            runs = solving_runs(self._deck.trees[action], hand, self._budget, MAX_RUN)
            for cards in {tuple(sorted(run)) for run in runs}:
                score = sum(map(points.__getitem__, cards), points[action])
                found.add(Solve(score, action, cards))
        return sorted(found, reverse=True)

    def worth(
        self, solves: list[Solve], hand: Cards, *, is_last: bool, gone: Collection[str] = ()
    ) -> float:
        """The estimated points of a hand, given the solves of a hand that includes it.

        A hand that will be refilled is worth its best solve, and a little of its next. The last
        hand of a game is worth all that it can be split into, over the usual worth of its cards.
        """
        each, discount = (LAST_CARD_WORTH, 0.8) if is_last else (0.0, 0.3)
        gains = [
            ((points - each * len(cards)) * self._lasts(action), action, cards)
            for points, action, cards in solves
            if points > each * len(cards) and action not in gone
        ]
        total = ASTERISK_WORTH * hand.count(ASTERISK)
        weight = 1.0
        left = list(hand)
        used = set()
        for gain, action, cards in sorted(gains, reverse=True):
            if action not in used and all(left.count(card) >= cards.count(card) for card in cards):
                total += weight * gain
                weight *= discount
                used.add(action)
                for card in cards:
                    left.remove(card)
        return total

    def _lasts(self, action: str) -> float:
        return COMMUNITY_LASTS if action in self._offer.community else 1.0
