"""A newcomer at League: it solves with as few cards as it can, and compares few ways to."""

import random
from typing import cast

from cobblekey.bots.cards.beginner import short_play
from cobblekey.bots.league.easy import easy
from cobblekey.bots.strategy import SearchLimit
from cobblekey.core.move import PASS, Move
from cobblekey.core.state import View
from cobblekey.games.league.rules import League

COMPARES = 2


def beginner(view: View, rng: random.Random, limit: SearchLimit) -> Move:
    rules, observation = cast(League, view.rules), view.observation
    if observation.phase != "play":
        return easy(view, rng, limit)
    plays = list(
        rules.plays(observation.face_up, observation.to_move, observation.hand, correct=True)
    )
    return short_play(plays, rng, COMPARES) if plays else PASS
