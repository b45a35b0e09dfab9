"""Cobble players that weigh more than the points of this turn."""

import random
from typing import cast

from cobblekey.bots.cards.choosing import found
from cobblekey.bots.cobble.easy import easy
from cobblekey.bots.thinking import Allowance
from cobblekey.core.move import Move
from cobblekey.core.state import View
from cobblekey.games.cobble.notation import places_of
from cobblekey.games.cobble.rules import Cobble


def _ranked(view: View, rng: random.Random) -> list[tuple[float, Move]]:
    rules, sight = cast(Cobble, view.rules), view.sight
    if sight.phase == "draw":
        return []
    plays = found(rules.plays(sight.face_up, sight.hand, correct=True))
    worths = [(m.points - 4 * str(m).count("*") + rng.random() / 2, m) for m in plays]
    return sorted(worths, key=lambda pair: -pair[0])


def medium(view: View, rng: random.Random, allowance: Allowance) -> Move:
    ranked = _ranked(view, rng)
    return ranked[0][1] if ranked else easy(view, rng, allowance)


def hard(view: View, rng: random.Random, allowance: Allowance) -> Move:
    rules, layout = cast(Cobble, view.rules), view.sight.face_up
    if not (ranked := _ranked(view, rng)[:4]):
        return easy(view, rng, allowance)
    rival = (view.to_move + 1) % rules.players
    hands = [rules.imagine(view.sight, view.log, rng).hands[rival] for _ in range(4)]

    def worth(pair: tuple[float, Move]) -> float:
        after = layout._replace(table={**layout.table, **places_of(pair[1])})
        replies = (found(rules.plays(after, hand, correct=True)) for hand in hands)
        return pair[0] - sum(max((m.points for m in each), default=0) for each in replies) / 6

    return max(ranked, key=worth)[1]
