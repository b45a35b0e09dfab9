"""A newcomer at Cobble: it lays as few cards as it can, and compares few places for them."""

import random
from typing import cast

from cobblekey.bots.cards.beginner import short_play
from cobblekey.bots.cobble.easy import easy
from cobblekey.bots.strategy import SearchLimit
from cobblekey.core.move import Move
from cobblekey.core.state import View
from cobblekey.games.cobble.rules import Cobble

COMPARES = 4


def beginner(view: View, rng: random.Random, limit: SearchLimit) -> Move:
    rules, observation = cast(Cobble, view.rules), view.observation
    if observation.phase == "play":
        plays = list(rules.plays(observation.face_up, observation.hand, correct=True))
        if plays:
            return short_play(plays, rng, COMPARES)
    return easy(view, rng, limit)
