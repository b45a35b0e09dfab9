"""The steps and observations that both card games share."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from cobblekey.adapters.encoders import accepts
from cobblekey.adapters.encoders.base import Encoder, Parts, Ranges, Shapes, numbered
from cobblekey.cards.card_tracker import CardTracker
from cobblekey.cards.deck import KINDS
from cobblekey.cards.numbers import ASTERISK, FACES
from cobblekey.cards.rules import CardRules
from cobblekey.core.state import View

NUMBERS = numbered([*FACES, ASTERISK])
DONE = "done"


class CardEncoder(Encoder):
    """Cards are numbered alike in steps and observations: Number Cards, then Action Cards."""

    def __init__(self, rules: CardRules[Any], steps: Iterable[str], shapes: Shapes) -> None:
        self._deck = rules.deck
        self._most_starting_points = max(rules.points_by_turn(), default=0)
        self._phases = (*rules.phases, "answer")
        self.action = numbered(rules.deck.actions)
        self.card = numbered([*NUMBERS, *self.action])
        seats, cards, actions = rules.players, len(self.card), len(self.action)
        shared: Shapes = {
            "phase": (len(self._phases),),
            "idle": (1,),
            "piles": (2,),
            "held": (seats, 2),
            "hands": (seats, cards),
            "gone": (cards,),
            "pending_seat": (seats,),
        }
        fixed = {"kind": (len(KINDS),), "worth": (), **accepts.SHAPES}
        shapes = shared | shapes | {name: (actions, *shape) for name, shape in fixed.items()}
        names = [*self.card, "pass", "accept", "challenge", DONE, *steps]
        super().__init__(rules, names, self.card, shapes)

    def _card_ranges(self, max_held: int, max_plays: int, max_score: int) -> Ranges:
        """The shared parts' ranges. Each play that stands can cost one failed challenge."""
        deck = self._deck
        copies = Counter([*deck.numbers, *deck.actions])
        of_each = [copies[card] for card in self.card]
        most = max_score + self._most_starting_points
        return {
            "scores": (-max_plays * self.rules.options["challenge_penalty"], most),
            "piles": (0, [len(deck.numbers), len(deck.actions)]),
            "held": (0, max_held),
            "hands": (0, of_each),
            "gone": (0, of_each),
            "worth": (0, max(card.points for card in deck.actions.values())),
        }

    def _points_of_all(self) -> int:
        return sum(self._deck.points[card] for card in (*self._deck.numbers, *self._deck.actions))

    def _fill_fixed(self, parts: Parts) -> None:
        for name, row in self.action.items():
            card = self._deck.actions[name]
            parts["kind"][row, KINDS.index(card.kind)] = 1
            parts["worth"][row] = card.points
            for part, values in accepts.accepted(self._deck.trees[name]).items():
                parts[part][row] = values

    def _fill(self, parts: Parts, view: View, seats: Sequence[int]) -> None:
        observation = view.observation
        phase = "answer" if observation.pending else observation.phase
        parts["phase"][self._phases.index(phase)] = 1
        parts["idle"][0] = observation.idle
        parts["piles"][:] = observation.piles
        parts["held"][:] = [observation.held[seat] for seat in seats]
        for card in observation.hand:
            parts["hands"][0, self.card[card]] += 1
        for card, seat in CardTracker(view.seat, view.log).located():
            if seat is not None and seat != view.seat:
                parts["hands"][seats.index(seat), self.card[card]] += 1
        for card in observation.gone:
            parts["gone"][self.card[card]] += 1
        if observation.pending:
            parts["pending_seat"][seats.index(observation.pending.seat)] = 1
