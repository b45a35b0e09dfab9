"""Advice for League."""

from collections.abc import Iterable
from typing import cast

from cobblekey.cards.budget import Budget
from cobblekey.cards.numbers import ASTERISK
from cobblekey.cards.position import Play, Run
from cobblekey.coach.advice import Sentence, sentence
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

    def merit_of(self, view: View, play: Play, top: Play) -> Sentence | None:
        community = view.observation.face_up.community
        merit = super().merit_of(view, play, top)
        if ASTERISK in top.cards and ASTERISK not in play.cards:
            return merit
        if play.runs[0].action in community and top.runs[0].action not in community:
            return sentence("takes_community")
        return merit
