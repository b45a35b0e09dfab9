"""Sampled lookahead: the next player's reply to a play, and this player's next turn."""

import random
from collections.abc import Mapping, Sequence
from typing import cast

from cobblekey.bots.cobble.hand_bitsets import HandBitsets, PlayCache, Scores
from cobblekey.bots.cobble.sampling import HandSampler
from cobblekey.cards.budget import Budget
from cobblekey.cards.hands import FULL_HAND, Cards
from cobblekey.core.state import View
from cobblekey.games.cobble.rules import Cobble

_BUDGET_SHARE = 0.3


class Forecast:
    """A card whose code is too slow to look ahead with is taken to score nothing."""

    def __init__(self, view: View, rng: random.Random, rivals: int, draws: int) -> None:
        self._table = view.observation.face_up.table
        self._draws = draws
        self._sampler = HandSampler(view, rng)
        deck = cast(Cobble, view.rules).deck
        sampled = self._sampler.rival_hands(rivals)
        drawn = self._sampler.refilled(view.observation.hand, (0, FULL_HAND), draws)
        actions = (card for hand in sampled + drawn for card in hand if card in deck.actions)
        self._cache = PlayCache(deck, actions, Budget(_BUDGET_SHARE))
        self._anchors = self._cache.anchor_index.anchors(self._table)
        self._rival = HandBitsets(self._cache, sampled)
        self._bitsets: dict[tuple[Cards, Sequence[int]], HandBitsets] = {}

    def after(
        self, places: Mapping[int, str], kept: Cards, draw: Sequence[int]
    ) -> tuple[float, float]:
        """The mean best score of the next player, and then of the hand that is kept."""
        changed = self._cache.anchor_index.changed_by({**self._table, **places}, places)
        anchors = self._anchors | changed
        rival = self._rival
        for cell in places:
            anchors.pop(cell, None)
        if (kept, draw) not in self._bitsets:
            sampled = self._sampler.refilled(kept, draw, self._draws)
            self._bitsets[kept, draw] = HandBitsets(self._cache, sampled)
        own = self._bitsets[kept, draw]
        replies: Scores = 0
        for anchor in anchors.values():
            replies |= rival.at(anchor)
        reply = rival.mean(replies)
        follows: Scores = 0
        for anchor in anchors.values():
            scores = own.at(anchor)
            if scores & ~follows:
                # Assume that the rival takes an anchor where it beats its mean reply.
                tempted = rival.above(rival.at(anchor), reply)
                follows |= own.without(scores, tempted) if tempted else scores
        return reply, own.mean(follows)
