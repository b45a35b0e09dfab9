"""A beginner at Cobble: it takes a good play, but now and then overlooks the best."""

import random
from typing import cast

from cobblekey.bots.cards.choosing import found, good_enough
from cobblekey.bots.cobble.greedy import greedy
from cobblekey.bots.thinking import Allowance
from cobblekey.core.move import PASS, Move
from cobblekey.core.state import View
from cobblekey.games.cobble.rules import Cobble

OVERLOOKS = 0.27


def easy(view: View, rng: random.Random, allowance: Allowance) -> Move:
    rules, sight = cast(Cobble, view.rules), view.sight
    if sight.phase == "draw":
        return greedy(view, rng, allowance)
    if plays := found(rules.plays(sight.face_up, sight.hand, correct=True)):
        return good_enough(plays, rng, OVERLOOKS)
    others = rules.other_moves(sight.face_up, sight.hand, sight.piles)
    return rng.choice([move for move in others if move != PASS] or [PASS])
