"""Converts a League view and its moves into the playouts' input."""

import random
from collections.abc import Iterable, Sequence
from functools import partial
from typing import cast

import numpy as np

from cobblekey.bots.cards.compiled.automata import CompiledDeck, compiled_deck
from cobblekey.bots.cards.compiled.deals import Dealer, chances
from cobblekey.bots.jit import Array, ints
from cobblekey.bots.league.compiled.playouts import play_out
from cobblekey.bots.league.compiled.rules import SCRATCH, SLOT_SHIFT, encode, fits, slots
from cobblekey.cards.hands import FULL_HAND
from cobblekey.cards.position import Observation
from cobblekey.core.move import PASS, Move
from cobblekey.core.state import View
from cobblekey.games.league.offer import Offer
from cobblekey.games.league.rules import League

# How far a playout's lead is trusted, in a Number Card's points: less while many cards are left.
MIN_SPREAD = 0.25
SPREAD_PER_CARD = 0.06
CARDS_PER_TURN = 2


class LeaguePlayouts:
    def __init__(self, view: View, deck: CompiledDeck, moves: Sequence[Move]) -> None:
        rules, observation = cast(League, view.rules), view.observation
        self.moves = moves
        self._deck = deck
        self._packed = ints([pack(observation, move) for move in moves])
        self._dealer = Dealer(view, deck, partial(encode, rules, observation, deck.numbers))
        self._scratch = np.empty(SCRATCH, np.int64)
        left = observation.piles[0] + sum(numbers for numbers, _ in observation.held)
        left = min(left, CARDS_PER_TURN * len(rules.deck.actions))
        if rules.turn_limit:
            left = min(left, CARDS_PER_TURN * (rules.turn_limit - observation.turns))
        self._spread = max(rules.deck.points["b0"], 1) * (MIN_SPREAD + SPREAD_PER_CARD * left)

    def chances(self, picks: Sequence[int], deals: int, rng: random.Random) -> list[list[float]]:
        return chances(self.play(picks, deals, rng)[0], self._spread)

    def play(self, picks: Sequence[int], deals: int, rng: random.Random) -> tuple[Array, int]:
        """The lead after each move in each deal, and how many moves that took."""
        rows, seeds = self._dealer.deal(deals, rng)
        leads = np.empty((len(picks), deals), np.int64)
        moves, deck, game = self._packed[list(picks)], self._deck, np.empty_like(rows[0])
        made = play_out(rows, seeds, moves, deck.cards, deck.states, game, self._scratch, leads)
        return leads, made


def prepare(view: View, also: Sequence[Move], deadline: float) -> LeaguePlayouts | None:
    """None if a card that is face up is too large to compile, or if time runs out."""
    rules, observation = cast(League, view.rules), view.observation
    deck = compiled_deck(rules.deck, FULL_HAND, deadline) if fits(observation) else None
    if deck is None or deck.too_large.intersection(slots(observation.face_up)):
        return None
    moves: Iterable[Move]
    if observation.phase == "play":
        moves = [*rules.plays(observation.face_up, view.to_move, observation.hand, correct=True)]
        moves.append(PASS)
    else:
        moves = view.legal_moves()
    # The order of a run changes nothing, so one stands for all, unless another was asked for.
    distinct: dict[object, Move] = {}
    for move in moves:
        distinct.setdefault(move if move in also else tuple(sorted(move.parts)), move)
    # The search breaks a tie by this order, as when the game is won or lost whatever it plays.
    return LeaguePlayouts(view, deck, sorted(distinct.values(), key=lambda move: -move.points))


def pack(observation: Observation[Offer], move: Move) -> int:
    slot, cards = 0, move.parts
    if move.verb == "solve":
        slot, cards = slots(observation.face_up)[cards[0]], cards[1:]
    mask = 0
    for card in cards:
        first = observation.hand.index(card)
        mask |= next(1 << at for at in range(first, len(observation.hand)) if not mask >> at & 1)
    return slot << SLOT_SHIFT | mask
