"""Converts a Cobble view and its plays into the playouts' input, and their turns into chances."""

import math
import random
from collections.abc import Sequence
from functools import partial
from typing import cast

import numpy as np

from cobblekey.bots.cards.compiled.automata import CompiledDeck, compiled_deck
from cobblekey.bots.cards.compiled.deals import Dealer, chances
from cobblekey.bots.cobble.compiled import plays
from cobblekey.bots.cobble.compiled.board import blank_board, squares
from cobblekey.bots.cobble.compiled.playouts import Scratch, encode, play_out
from cobblekey.bots.cobble.compiled.shortlist import places, shortlist
from cobblekey.bots.jit import Array, ints
from cobblekey.cards.hands import FULL_HAND, Cards
from cobblekey.core.move import Move
from cobblekey.core.state import View
from cobblekey.games.cobble.rules import Cobble

MAX_RUN = 8
ENDGAME_TURNS = 12
"""With no more turns likely than this, playouts go to the end and count only points."""
DISCOUNT = 0.6
"""For each round ahead. Later turns say less about this play, and are as noisy."""
CARDS_PER_TURN = 1.5
# How far a playout's lead is trusted, in a Number Card's points: less while many turns are left.
MIN_SPREAD = 0.25
SPREAD_PER_ROOT_TURN = 1.7
ENDGAME_SPREAD_PER_TURN = 0.3


class CobblePlayouts:
    def __init__(
        self, view: View, deck: CompiledDeck, gains: dict[Move, int], square_of: dict[int, int]
    ) -> None:
        rules, observation = cast(Cobble, view.rules), view.observation
        table, players = observation.face_up.table, rules.players
        self.moves = list(gains)
        self._deck = deck
        self._plays = ints([_pack(observation.hand, *each, square_of) for each in gains.items()])
        self._dealer = Dealer(view, deck, partial(encode, rules, observation))
        self._scores = np.roll(ints(observation.scores), -view.to_move)

        left = sum(observation.piles) + sum(map(sum, observation.held))
        allowed = rules.turn_limit - observation.turns if rules.turn_limit else left + players
        likely = min(left / CARDS_PER_TURN, allowed)
        self._to_the_end = likely <= ENDGAME_TURNS
        self._turns = min(allowed, left + players if self._to_the_end else players + 1)
        spread = SPREAD_PER_ROOT_TURN * math.sqrt(likely)
        if self._to_the_end:
            spread = MIN_SPREAD + ENDGAME_SPREAD_PER_TURN * likely
        self._spread = max(rules.deck.points["b0"], 1) * spread

        self._table = ints([deck.numbers[card] for card in table.values()])
        self._cells = ints([*map(square_of.get, table), *[0] * (FULL_HAND * self._turns)])
        self._board = blank_board()
        self._board[self._cells[: len(table)]] = self._table

    def chances(self, picks: Sequence[int], deals: int, rng: random.Random) -> list[list[float]]:
        turns, _ = self.play(picks, deals, rng)
        players = len(self._scores)
        order = np.arange(self._turns)
        takers = order[:, None] % players == np.arange(players)
        if self._to_the_end:
            final = self._scores + turns[..., 0] @ takers
            return chances(final[..., 0] - final[..., 1:].max(axis=-1), self._spread)
        weights = DISCOUNT ** (order / players)
        gains = (turns[..., 1] * weights / plays.SCALE) @ takers
        lead = self._scores[0] - self._scores[1:].max()
        # Being on the move is worth half a turn, but the playouts give this seat more than that.
        shares = weights @ takers
        lead -= (shares[0] - shares[1:].mean() - 0.5) * turns[..., 0].mean()
        # With more rivals, an even game is less than an even chance.
        lead -= self._spread * math.log(players - 1)
        return chances(lead + gains[..., 0] - gains[..., 1:].mean(axis=-1), self._spread)

    def play(self, picks: Sequence[int], deals: int, rng: random.Random) -> tuple[Array, int]:
        """The score and gain of each turn after each play in each deal, and the moves made."""
        rows, _ = self._dealer.deal(deals, rng)
        turns = np.zeros((len(picks), deals, self._turns, 2), np.int64)
        made = play_out(
            rows,
            self._plays[list(picks)],
            self._board,
            self._cells,
            self._table,
            self._deck.cards,
            self._deck.states,
            scratch_for(rows[0], len(self._cells)),
            turns,
        )
        return turns, made


def scratch_for(game: Array, cells: int) -> Scratch:
    return Scratch(
        np.empty_like(game),
        np.zeros(1 << FULL_HAND, np.int64),
        np.empty((plays.OPENINGS_PER_CARD * cells, plays.OPENING_SIZE), np.int64),
        np.empty((plays.MAX_PREFIXES, plays.PREFIX_SIZE), np.int64),
        np.zeros(plays.PLAY_SIZE, np.int64),
    )


def prepare(view: View, also: Sequence[Move], deadline: float) -> CobblePlayouts | None:
    """None for a draw, for a card in sight that is too large to compile, or if time runs out."""
    rules, observation = cast(Cobble, view.rules), view.observation
    if observation.phase != "play" or max(map(sum, observation.held)) > FULL_HAND:
        return None
    table = observation.face_up.table
    deck = compiled_deck(rules.deck, MAX_RUN, deadline)
    if deck is None or deck.too_large.intersection((*table.values(), *observation.hand)):
        return None
    gains = shortlist(view, deck, also)
    cells = {*table, *(cell for move in gains for cell in places(move))}
    square_of = squares(cells) if cells else None
    return CobblePlayouts(view, deck, gains, square_of) if square_of else None


def _pack(hand: Cards, move: Move, gain: int, square_of: dict[int, int]) -> list[int]:
    play = [0] * plays.PLAY_SIZE
    for cell, card in places(move).items():
        at = next(at for at, held in enumerate(hand) if held == card and not play[at])
        play[at] = square_of[cell]
    play[plays.SCORE], play[plays.GAIN] = move.points, gain
    return play
