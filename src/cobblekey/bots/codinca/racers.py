"""Strategies that need no compiling. They never block, and spend a card only to claim a key."""

import random

from cobblekey.bots.codinca.distance import distance
from cobblekey.bots.codinca.greedy import greedy, shortest_way
from cobblekey.bots.strategy import SearchLimit
from cobblekey.core.move import Move
from cobblekey.core.state import View
from cobblekey.games.codinca.keys import arrangement
from cobblekey.games.codinca.legal import legal_moves
from cobblekey.games.codinca.rules import Codinca

NOTICES_A_CARD = 0.05
BEGINNER_GUESSES = 0.06


def beginner(view: View, rng: random.Random, limit: SearchLimit) -> Move:
    """Looks at one key at a time, spends no card, and now and then tries an action at random."""
    if rng.random() < BEGINNER_GUESSES:
        basics = [move for move in view.legal_moves() if move.verb in ("switch", "flip")]
        if basics:
            return rng.choice(basics)
    return shortest_way(view, view.observation.known.cards.keys[view.to_move][:1], rng)


def easy(view: View, rng: random.Random, limit: SearchLimit) -> Move:
    """Works through its keys in order, unless another is one action away."""
    assert isinstance(view.rules, Codinca)
    setup = view.rules.setup
    position = view.observation.known
    seat = view.to_move
    if rng.random() < NOTICES_A_CARD and (claim := _claim_by_card(view, rng)):
        return claim
    first, *others = position.cards.keys[seat]
    found = arrangement(position.board, setup.mask_starts[seat])
    return shortest_way(view, [first, *(key for key in others if distance(found, key) == 1)], rng)


def racer(view: View, rng: random.Random, limit: SearchLimit) -> Move:
    """Plays as ``greedy`` does, but sees every key that one card would claim."""
    return _claim_by_card(view, rng) or greedy(view, rng, limit)


def _claim_by_card(view: View, rng: random.Random) -> Move | None:
    """A card that claims a key at once, when no switch or flip does."""
    assert isinstance(view.rules, Codinca)
    setup = view.rules.setup
    position = view.observation.known
    seat = view.to_move
    hand = position.cards.spirits[seat]
    claims = [
        move
        for move in legal_moves(setup, position)
        if not (move.verb == "trap" and setup.blind_traps)
        and view.rules.apply(position, move)[0].scores[seat] > position.scores[seat]
    ]
    if claims and all(move.parts[0] in hand for move in claims):
        return rng.choice(claims)
    return None
