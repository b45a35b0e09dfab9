"""The baseline bot: the most points now, else a pass, and gifts and discards at random."""

import random
from typing import cast

from cobblekey.bots.cards.selection import most_points
from cobblekey.bots.strategy import SearchLimit
from cobblekey.core.move import ACCEPT, Move
from cobblekey.core.state import View
from cobblekey.games.league.rules import League


def greedy(view: View, rng: random.Random, limit: SearchLimit) -> Move:
    rules, observation = cast(League, view.rules), view.observation
    if observation.pending:
        return ACCEPT
    if observation.phase != "play":
        count = rules.to_part_with(observation.phase, len(observation.hand))
        cards = rng.sample(observation.hand, count)
        return Move(observation.phase, tuple(sorted(cards)))
    return most_points(
        rules.plays(observation.face_up, observation.to_move, observation.hand, correct=True), rng
    )
