"""A casual player at League: it takes a good solve, but now and then overlooks the best."""

import random
from typing import cast

from cobblekey.bots.cards.selection import good_enough
from cobblekey.bots.league.greedy import greedy
from cobblekey.bots.strategy import SearchLimit
from cobblekey.cards.numbers import ASTERISK
from cobblekey.core.move import PASS, Move
from cobblekey.core.state import View
from cobblekey.games.league.rules import League

OVERLOOKS = 0.25


def easy(view: View, rng: random.Random, limit: SearchLimit) -> Move:
    rules, observation = cast(League, view.rules), view.observation
    if observation.phase == "give":
        return greedy(view, rng, limit)
    if observation.phase == "discard":
        # Even a beginner keeps an Asterisk.
        cards = sorted(observation.hand, key=lambda card: (card == ASTERISK, rng.random()))
        return Move("discard", tuple(sorted(cards[: rules.to_part_with("discard", len(cards))])))
    plays = list(
        rules.plays(observation.face_up, observation.to_move, observation.hand, correct=True)
    )
    return good_enough(plays, rng, OVERLOOKS) if plays else PASS
