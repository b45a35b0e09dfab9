"""What a play opens for the next player, and what it leaves for this one's next turn."""

import random
from collections.abc import Mapping, Sequence
from typing import cast

from cobblekey.bots.cobble.hand_bitsets import Crowd, Openings, Scores
from cobblekey.bots.cobble.sampling import Guesses
from cobblekey.cards.budget import Budget
from cobblekey.cards.hands import FULL_HAND, Cards
from cobblekey.core.state import View
from cobblekey.games.cobble.rules import Cobble

_SHARE_OF_A_BUDGET = 0.3


class Forecast:
    """Each method raises ``TooComplex`` if the cards' code is too slow to look ahead with."""

    def __init__(self, view: View, rng: random.Random, rivals: int, draws: int) -> None:
        self._table, self._draws = view.observation.face_up.table, draws
        deck, self._guesses = cast(Cobble, view.rules).deck, Guesses(view, rng)
        sampled = self._guesses.rival_hands(rivals)
        drawn = self._guesses.refilled(view.observation.hand, (0, FULL_HAND), draws)
        actions = (card for hand in sampled + drawn for card in hand if card in deck.actions)
        self._openings = Openings(deck, actions, Budget(_SHARE_OF_A_BUDGET))
        self._spots = self._openings.survey.spots(self._table)
        self._rival = Crowd(self._openings, sampled)
        self._crowds: dict[tuple[Cards, Sequence[int]], Crowd] = {}

    def after(
        self, places: Mapping[int, str], kept: Cards, draw: Sequence[int]
    ) -> tuple[float, float]:
        """The mean best score of the next player, and then of the hand that is kept."""
        changed = self._openings.survey.changed_by({**self._table, **places}, places)
        spots, rival = self._spots | changed, self._rival
        for cell in places:
            spots.pop(cell, None)
        if (kept, draw) not in self._crowds:
            sampled = self._guesses.refilled(kept, draw, self._draws)
            self._crowds[kept, draw] = Crowd(self._openings, sampled)
        own = self._crowds[kept, draw]
        replies: Scores = 0
        for spot in spots.values():
            replies |= rival.at(spot)
        reply = rival.mean(replies)
        follows: Scores = 0
        for spot in spots.values():
            scores = own.at(spot)
            if scores & ~follows:
                # A spot is gone by the next turn where it would tempt the rival.
                tempted = rival.above(rival.at(spot), reply)
                follows |= own.without(scores, tempted) if tempted else scores
        return reply, own.mean(follows)
