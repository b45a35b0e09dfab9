"""The baseline bot: the most points now, else a pass, and draws toward three Action Cards."""

import random
from typing import cast

from cobblekey.bots.cards.selection import most_points
from cobblekey.bots.strategy import SearchLimit
from cobblekey.core.move import ACCEPT, Move
from cobblekey.core.state import View
from cobblekey.games.cobble.rules import Cobble

WANTED_ACTIONS = 3


def greedy(view: View, rng: random.Random, limit: SearchLimit) -> Move:
    rules, observation = cast(Cobble, view.rules), view.observation
    if observation.pending:
        return ACCEPT
    if observation.phase == "draw":
        lacking = WANTED_ACTIONS - observation.held[observation.to_move][1]
        draws = rules.draws(observation.hand, observation.piles)
        return min(draws, key=lambda draw: abs(draw.parts[1] - lacking))
    return most_points(rules.plays(observation.face_up, observation.hand, correct=True), rng)
