"""The moves that are worth playing out. They come from the exact rules."""

import random
from collections.abc import Sequence
from typing import cast

import numpy as np

from cobblekey.bots.cards.compiled.automata import CompiledDeck
from cobblekey.bots.cobble.compiled.playouts import price
from cobblekey.bots.cobble.compiled.plays import SCALE
from cobblekey.bots.cobble.planner import exchange
from cobblekey.bots.jit import ints
from cobblekey.cards.hands import FULL_HAND
from cobblekey.core.move import PASS, Move
from cobblekey.core.state import View
from cobblekey.games.cobble.notation import places_of
from cobblekey.games.cobble.rules import Cobble

MAX_PLAYS = 16


def shortlist(view: View, deck: CompiledDeck, also: Sequence[Move]) -> dict[Move, int]:
    """The plays that gain most and the correct moves in ``also``, each with its gain."""
    rules, observation = cast(Cobble, view.rules), view.observation
    hand, rng = observation.hand, random.Random(len(view.log))
    costs = np.zeros(1 << FULL_HAND, np.int64)
    price(ints([deck.numbers[card] for card in hand]), observation.piles[0], deck.cards, costs)

    def gain(move: Move) -> int:
        mask = 0
        for card in places(move).values():
            mask |= next(
                1 << at for at, held in enumerate(hand) if held == card and ~mask >> at & 1
            )
        return SCALE * move.points - int(costs[mask])

    plays = list(rules.plays(observation.face_up, hand, correct=True))
    # Plays are listed place by place, and those that tie should come from all over the table.
    rng.shuffle(plays)
    plays.sort(key=gain, reverse=True)
    moves = plays[:MAX_PLAYS] or [exchange(view, rng)]
    # Once nothing can be drawn, it may pay to wait.
    wanted = {*also} if any(observation.piles) else {*also, PASS}
    others = rules.other_moves(observation.face_up, hand, observation.piles)
    moves += [move for move in (*plays, *others) if move in wanted]
    return {move: gain(move) for move in moves}


def places(move: Move) -> dict[int, str]:
    return places_of(move) if move.verb in ("lay", "replace") else {}
