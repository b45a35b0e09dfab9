"""The fixed yardstick: the most points now, else a pass, and draws toward three Action Cards."""

import random
from typing import cast

from cobblekey.bots.best_play import most_points
from cobblekey.bots.thinking import Allowance
from cobblekey.core.move import ACCEPT, Move
from cobblekey.core.state import View
from cobblekey.games.cobble.rules import Cobble

WANTED_ACTIONS = 3


def greedy(view: View, rng: random.Random, allowance: Allowance) -> Move:
    rules, sight = cast(Cobble, view.rules), view.sight
    if sight.pending:
        return ACCEPT
    if sight.phase == "draw":
        lacking = WANTED_ACTIONS - sight.held[sight.to_move][1]
        draws = rules.draws(sight.hand, sight.piles)
        return min(draws, key=lambda draw: abs(draw.parts[1] - lacking))
    return most_points(rules.plays(sight.face_up, sight.hand, correct=True), rng)
