"""The baseline bot: the shortest way to the nearest key, with no blocking or Spirit Cards."""

import random
from collections.abc import Sequence

from cobblekey.bots.codinca.distance import distance
from cobblekey.bots.strategy import SearchLimit
from cobblekey.core.move import Move
from cobblekey.core.state import View
from cobblekey.games.codinca.actions import BASICS, END
from cobblekey.games.codinca.keys import arrangement
from cobblekey.games.codinca.legal import legal_moves
from cobblekey.games.codinca.position import BOTH_TAKEN, START, Position, Setup, with_seat
from cobblekey.games.codinca.rules import Codinca
from cobblekey.games.codinca.turn import take_basic


def greedy(view: View, rng: random.Random, limit: SearchLimit) -> Move:
    return shortest_way(view, view.observation.known.cards.keys[view.to_move], rng)


def shortest_way(view: View, keys: Sequence[str], rng: random.Random) -> Move:
    """A step toward the nearest of these keys, by switches and flips alone."""
    assert isinstance(view.rules, Codinca)
    setup: Setup = view.rules.setup
    position: Position = view.observation.known
    if position.stage == BOTH_TAKEN:
        return END
    seat, cards = position.to_move, position.cards
    position = position._replace(cards=cards._replace(spirits=with_seat(cards.spirits, seat, ())))
    known: dict[int, int] = {}

    def left_after(before: Position, move: Move) -> int:
        found = arrangement(BASICS[move.parts].on(before.board), setup.mask_starts[seat])
        if found not in known:
            known[found] = min(distance(found, key) for key in keys)
        return known[found]

    def rank(move: Move) -> tuple[int, int]:
        # The first action limits the second (no switch follows a flip), so both are weighed.
        now = left_after(position, move)
        if now == 0 or position.stage != START:
            return now, now
        after, _ = take_basic(setup, position, BASICS[move.parts])
        return min(left_after(after, second) for second in legal_moves(setup, after)), now

    ranks = {move: rank(move) for move in legal_moves(setup, position)}
    best = min(ranks.values())
    return rng.choice([move for move, found in ranks.items() if found == best])
