"""The fixed yardstick: the most points now, else a pass, and gifts and discards at random."""

import random
from typing import cast

from cobblekey.bots.best_play import most_points
from cobblekey.bots.thinking import Allowance
from cobblekey.core.move import ACCEPT, Move
from cobblekey.core.state import View
from cobblekey.games.league.rules import League


def greedy(view: View, rng: random.Random, allowance: Allowance) -> Move:
    rules, sight = cast(League, view.rules), view.sight
    if sight.pending:
        return ACCEPT
    if sight.phase != "play":
        cards = rng.sample(sight.hand, rules.to_part_with(sight.phase, len(sight.hand)))
        return Move(sight.phase, tuple(sorted(cards)))
    return most_points(rules.plays(sight.face_up, sight.to_move, sight.hand, correct=True), rng)
