"""Advice for Cobble."""

from collections.abc import Iterable
from typing import cast

from cobblekey.cards.budget import Budget
from cobblekey.cards.numbers import ASTERISK
from cobblekey.cards.position import Play, Run
from cobblekey.coach.advisers.card_games import CardAdviser
from cobblekey.core.move import PASS, Move
from cobblekey.core.state import View
from cobblekey.games.cobble.grid import cell_name
from cobblekey.games.cobble.rules import Cobble


class CobbleAdviser(CardAdviser):
    def correct_plays(self, view: View, budget: Budget) -> Iterable[Move]:
        observation = view.observation
        return cast(Cobble, view.rules).plays(
            observation.face_up, observation.hand, correct=True, budget=budget
        )

    def places_of(self, view: View, play: Play, run: Run) -> list[str]:
        if run.action not in play.cards:
            return [cell_name(run.home)]
        # The Action Card is still in the hand, so point at a card that the play builds on.
        table = view.observation.face_up.table
        touched = [cell for each in play.runs for cell in each.places if cell in table]
        return [cell_name(cell) for cell in touched[:1]]

    def move_without_play(self, view: View) -> Move:
        """Exchange a card of the sort that the hand has more of, for one of the other sort."""
        rules = cast(Cobble, view.rules)
        observation = view.observation
        numbers, actions = observation.held[view.to_move]
        wanted_pile = "number" if numbers <= actions else "action"

        def drawbacks(move: Move) -> tuple[bool, bool]:
            card, pile = move.parts
            card_pile = "action" if card in rules.deck.actions else "number"
            return pile != wanted_pile, card_pile == wanted_pile

        exchanges = [
            move
            for move in rules.other_moves(observation.face_up, observation.hand, observation.piles)
            if move.verb == "exchange" and move.parts[0] != ASTERISK
        ]
        return min(exchanges, key=drawbacks, default=PASS)
