"""A casual player at Cobble: it takes a good play, but now and then overlooks the best."""

import random
from typing import cast

from cobblekey.bots.cards.selection import good_enough
from cobblekey.bots.cobble.greedy import greedy
from cobblekey.bots.strategy import SearchLimit
from cobblekey.core.move import PASS, Move
from cobblekey.core.state import View
from cobblekey.games.cobble.rules import Cobble

OVERLOOKS = 0.27


def easy(view: View, rng: random.Random, limit: SearchLimit) -> Move:
    rules, observation = cast(Cobble, view.rules), view.observation
    if observation.phase == "draw":
        return greedy(view, rng, limit)
    if plays := list(rules.plays(observation.face_up, observation.hand, correct=True)):
        return good_enough(plays, rng, OVERLOOKS)
    others = rules.other_moves(observation.face_up, observation.hand, observation.piles)
    return rng.choice([move for move in others if move != PASS] or [PASS])
