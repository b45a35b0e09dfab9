"""The compiled plays of Cobble agree with the plain rules, turn by turn."""

import math
import random

import pytest

import cobblekey
from cobblekey.bots.cobble.compiled.board import squares
from cobblekey.bots.cobble.compiled.player import MAX_RUN, prepare
from cobblekey.bots.cobble.compiled.shortlist import places, shortlist
from cobblekey.cards.deck import standard_deck
from cobblekey.games.cobble.grid import RIGHT, STEPS
from tests.bots.cards.decks import SMALL_DECK
from tests.games.card_tables import cobble

pytestmark = pytest.mark.slow

# Without Asterisks, whose shared identities the playouts ignore.
NO_ASTERISKS = {"numbers": {"asterisks": 0}}


def compiled_turns(state, move):
    """The score and gain of the turns of one playout, with nothing hidden."""
    playouts = prepare(state.view(state.to_move), [move], math.inf)
    position = state._position
    *hands, numbers, actions = (
        [playouts._deck.numbers[card] for card in cards]
        for cards in (*position.hands, position.number_pile, position.action_pile)
    )
    row = playouts._dealer._layout(hands, numbers, actions)
    playouts._dealer.deal = lambda count, rng: (row[None], None)
    board = playouts._board.copy()
    turns, _ = playouts.play([playouts.moves.index(move)], 1, None)
    assert (playouts._board == board).all()
    return playouts._deck, turns[0, 0].tolist()


def is_always_tried(move, view):
    rules, layout = view.rules, view.observation.face_up
    homes = [cell for cell, card in places(move).items() if card in rules.deck.actions]
    touches = all(any(home + step in layout.table for step in STEPS) for home in homes)
    return touches and all(len(run.cards) <= MAX_RUN for run in rules.shape(layout, 0, move).runs)


@pytest.mark.parametrize(
    ("deck", "seed"),
    [(standard_deck().to_json(), 1), (standard_deck().to_json(), 2), (SMALL_DECK, 3)],
)
def test_a_reply_is_a_correct_play_and_no_play_that_it_tries_gains_more(deck, seed):
    state = cobblekey.new_game("cobble", seed=seed, deck=deck | NO_ASTERISKS)
    rng, compared = random.Random(seed), 0
    while not state.is_over:
        moves = list(state.legal_moves())
        move = rng.choice([move for move in moves if places(move)] or moves)
        before, state = state, state.play(move)
        if not places(move):
            continue
        compiled, turns = compiled_turns(before, move)
        while state.view(None).observation.phase == "draw":
            state = state.play(cobblekey.bot("hard").choose(state.view(state.to_move)))
        if state.is_over:
            break
        view = state.view(state.to_move)
        gains = shortlist(view, compiled, list(state.legal_moves()))
        tried = [gains[play] for play in gains if places(play) and is_always_tried(play, view)]
        score, gain = turns[1]
        assert (score, gain) in {(play.points, gain) for play, gain in gains.items()}
        assert gain >= max(tried, default=gain)
        compared += bool(tried)
    assert compared > 10


def test_an_asterisk_is_replaced_for_its_whole_run():
    state = cobble("Up b1 * b3", "g7", "r2")
    assert compiled_turns(state, state.view(0).rules.parse("pass"))[1][1][0] == 5


def test_a_table_too_wide_for_the_board_is_refused():
    assert len(set(squares([0, 98 * RIGHT, -98]).values())) == 3
    assert squares([0, 99 * RIGHT]) is None
