"""The compiled rules of League agree with the plain ones, move by move."""

import math
import random

import numba
import numpy as np
import pytest

import cobblekey
from cobblekey.bots.cards.compiled.automata import compiled_deck
from cobblekey.bots.league.compiled import rules as compiled
from cobblekey.bots.league.compiled.player import pack
from cobblekey.cards.hands import FULL_HAND
from tests.bots.cards.decks import SMALL_DECK

pytestmark = pytest.mark.slow


@numba.njit
def solves(game, cards, states, scratch):
    return compiled.solves(game, cards, states, scratch)


@numba.njit
def apply(game, cards, move):
    compiled.apply(game, cards, move)


def row_of(state, deck):
    view, position = state.view(state.to_move), state._position
    *hands, numbers, actions = (
        [deck.numbers[card] for card in cards]
        for cards in (*position.hands, position.number_pile, position.action_pile)
    )
    return compiled.encode(view.rules, view.observation, deck.numbers, hands, numbers, actions)


def meaning(row):
    """A row without its unused room, and with the gaps in its offer closed."""
    row = row.tolist()
    seats = range(row[compiled.PLAYERS])
    starts = [compiled.OWN + 2 * seat for seat in seats]
    offer = [row[at : at + 2] for at in starts] + [row[compiled.COMMUNITY : compiled.PILES]]
    return (
        row[: compiled.TURNS_LEFT],
        max(row[compiled.TURNS_LEFT], 0),
        row[compiled.SCORES : compiled.HANDS],
        [row[compiled.HANDS + compiled.MAX_HAND * s :][: row[compiled.HELD + s]] for s in seats],
        [[card for card in cards if card] for cards in offer],
        row[row[compiled.TOP] : row[compiled.BOTTOM]],
        row[row[compiled.ACTION_TOP] : row[compiled.ACTION_BOTTOM]],
    )


def listed_solves(row, hand, deck):
    scratch = np.empty(compiled.SCRATCH, np.int64)
    found = scratch[: solves(row, deck.cards, deck.states, scratch)]
    return {
        (row[run >> compiled.SLOT_SHIFT & 255], *(c for at, c in enumerate(hand) if run >> at & 1))
        for run in found
    }


@pytest.mark.parametrize(
    ("players", "options"), [(4, {}), (6, {}), (4, {"rounds": 3}), (4, {"deck": SMALL_DECK})]
)
def test_random_games_have_the_same_solves_and_the_same_positions(players, options):
    for seed in range(5):
        rng = random.Random(seed)
        state = cobblekey.new_game("league", players, seed=seed, **options)
        deck = compiled_deck(state.view(0).rules.deck, FULL_HAND, math.inf)
        while not state.is_over:
            row, observation = row_of(state, deck), state.view(state.to_move).observation
            moves = list(state.legal_moves())
            if observation.phase == "play":
                plain = {(deck.numbers[m.parts[0]], *sorted(m.parts[1:])) for m in moves[:-1]}
                assert listed_solves(row, observation.hand, deck) == plain
            move = rng.choice(moves)
            apply(row, deck.cards, pack(observation, move))
            state = state.play(move)
            assert meaning(row) == meaning(row_of(state, deck))
