"""The fixed yardstick: the most points now, else a pass, and gifts and discards at random."""

import random
from typing import cast

from cobblekey.bots.best_play import most_points
from cobblekey.bots.strategy import SearchLimit
from cobblekey.core.move import ACCEPT, Move
from cobblekey.core.state import View
from cobblekey.games.league.rules import League


def greedy(view: View, rng: random.Random, allowance: SearchLimit) -> Move:
    rules, observation = cast(League, view.rules), view.observation
    if observation.pending:
        return ACCEPT
    if observation.phase != "play":
        cards = rng.sample(
            observation.hand, rules.to_part_with(observation.phase, len(observation.hand))
        )
        return Move(observation.phase, tuple(sorted(cards)))
    return most_points(
        rules.plays(observation.face_up, observation.to_move, observation.hand, correct=True), rng
    )
