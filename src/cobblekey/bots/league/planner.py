"""League players that weigh more than the points of this turn."""

import random
from itertools import combinations
from typing import cast

from cobblekey.bots.cards.choosing import found
from cobblekey.bots.league.easy import easy
from cobblekey.bots.thinking import Allowance
from cobblekey.cards import hands
from cobblekey.core.move import PASS, Move
from cobblekey.core.state import View
from cobblekey.games.league.rules import League


def medium(view: View, rng: random.Random, allowance: Allowance) -> Move:
    rules, sight = cast(League, view.rules), view.sight
    if sight.phase != "play":
        return easy(view, rng, allowance)
    plays = found(rules.plays(sight.face_up, view.to_move, sight.hand, correct=True))
    cost = 0.3 if sight.piles[0] else 1.8
    return max(plays, key=lambda m: m.points - cost * len(m.parts) + rng.random() / 9, default=PASS)


def hard(view: View, rng: random.Random, allowance: Allowance) -> Move:
    rules, sight = cast(League, view.rules), view.sight
    if sight.phase == "play":
        return medium(view, rng, allowance)

    def best_left(cards: tuple[str, ...]) -> int:
        left = hands.without(sight.hand, cards)
        plays = found(rules.plays(sight.face_up, view.to_move, left, correct=True))
        return max((play.points for play in plays), default=0)

    count = rules.to_part_with(sight.phase, len(sight.hand))
    return Move(sight.phase, max(reversed(list(combinations(sight.hand, count))), key=best_left))
