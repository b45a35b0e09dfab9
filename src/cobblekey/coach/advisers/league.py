"""Advice for League."""

from collections.abc import Iterable
from typing import cast

from cobblekey.cards.budget import Budget
from cobblekey.cards.position import Play, Run
from cobblekey.coach.advisers.card_games import CardAdviser
from cobblekey.core.move import PASS, Move
from cobblekey.core.state import View
from cobblekey.games.league.rules import League


class LeagueAdviser(CardAdviser):
    def correct_plays(self, view: View, budget: Budget) -> Iterable[Move]:
        rules = cast(League, view.rules)
        observation = view.observation
        return rules.plays(
            observation.face_up, view.to_move, observation.hand, correct=True, budget=budget
        )

    def places_of(self, view: View, play: Play, run: Run) -> list[str]:
        return [f"action:{run.action}"]

    def move_without_play(self, view: View) -> Move:
        return PASS
