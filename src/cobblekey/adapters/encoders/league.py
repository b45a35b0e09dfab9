"""The encoder for CODR League."""

from collections.abc import Sequence

from cobblekey.adapters.draft import Steps
from cobblekey.adapters.encoders.base import Parts, Ranges
from cobblekey.adapters.encoders.cards import DONE, NUMBERS, CardEncoder
from cobblekey.cards.hands import FULL_HAND
from cobblekey.core.move import Move
from cobblekey.core.state import View
from cobblekey.games.league.legal import GIFT
from cobblekey.games.league.rules import League


class LeagueEncoder(CardEncoder):
    max_steps = FULL_HAND + 2

    def __init__(self, rules: League) -> None:
        actions = len(rules.deck.actions)
        shapes = {
            "own": (rules.players, actions),
            "community": (actions,),
            "pending_action": (actions,),
            "pending_run": (FULL_HAND, len(NUMBERS)),
        }
        super().__init__(rules, (), shapes)

    def _spell(self, move: Move) -> Steps:
        if move.verb == "solve":
            names = (*move.parts, DONE)
        elif move.parts:
            # The phase tells a gift from a discard, and fixes how many cards it has.
            names = move.parts
        else:
            names = (move.verb,)
        return tuple([self.step[word] for word in names])

    def _ranges(self, max_moves: int) -> Ranges:
        deck = self._deck
        max_held = FULL_HAND + GIFT
        best_action = max(card.points for card in deck.actions.values())
        best_number = max(deck.points[card] for card in NUMBERS)
        return {
            # A card is out of play once it has scored.
            **self._card_ranges(max_held, len(deck.actions), self._points_of_all()),
            "points": (0, best_action + FULL_HAND * best_number),
            "idle": (0, self.rules.players),
        }

    def _fill(self, parts: Parts, view: View, seats: Sequence[int]) -> None:
        super()._fill(parts, view, seats)
        offer, pending = view.observation.face_up, view.observation.pending
        for row, seat in enumerate(seats):
            for card in offer.own[seat]:
                parts["own"][row, self.action[card]] = 1
        for card in offer.community:
            parts["community"][self.action[card]] = 1
        if pending:
            parts["pending_action"][self.action[pending.runs[0].action]] = 1
            for at, card in enumerate(pending.cards[:FULL_HAND]):
                parts["pending_run"][at, NUMBERS[card]] = 1
