import math
import random
import sys
from collections import Counter

import pytest

import cobblekey
from cobblekey.bots.cards.compiled.automata import compiled_deck
from cobblekey.bots.cards.compiled.deals import Dealer
from cobblekey.bots.jit import ints
from cobblekey.bots.registry import estimator_for
from cobblekey.core.move import PASS
from tests.bots.cards.decks import SMALL_DECK, TOO_LARGE
from tests.games.card_tables import after, league

pytestmark = pytest.mark.slow

GAMES = ["cobble", "league"]


def move_of(level, state, seed=0):
    return str(cobblekey.bot(level, seed=seed, effort=10).choose(state.view(state.to_move)))


def test_it_splits_its_last_hand_and_takes_what_a_rival_needs():
    state = league("b1 g5", "y7", "", "", own=("Low Up", "", "", ""), community="High")
    assert move_of("greedy", state) == "solve Up b1 g5"
    assert move_of("master", state) == "solve High g5"


def test_an_estimate_ranks_the_moves_and_includes_those_asked_for():
    state = league("g4 g5 g6 g7", "y7", "", "", community="High")
    estimates = estimator_for("league")(state.view(0), [(PASS,)])
    chances = {str(each.choice[0]): each.chance for each in estimates}
    *solves, last = chances.values()
    assert min(solves) > 0.99
    assert chances["pass"] == last < 0.01
    assert estimates[0].error == 0


@pytest.mark.parametrize("game", GAMES)
def test_an_estimate_depends_on_the_view_alone(game):
    state = cobblekey.new_game(game, seed=1)
    view = state.view(state.to_move)
    twin = view.sample(random.Random(1)).view(state.to_move)
    estimates = estimator_for(game)(view)
    assert estimates == estimator_for(game)(twin)
    assert all(0 < each.chance < 1 and state.play(*each.choice) for each in estimates)


def test_deals_hold_each_unseen_card_once_and_remember_a_discard():
    state = league("b0 b1 b2 b3 b4 b5", "y1 y2", "g0 g1 g2 g3 g4 g5", numbers="r0 r1 r2 r3 r4")
    view = after(state, "solve Any b0", "give r0 r1", "discard g0 g1").view(2)
    deck = compiled_deck(view.rules.deck, 6, math.inf)
    dealer = Dealer(
        view, deck, lambda hands, pile, _: ints([*hands[0], *hands[1], *hands[3], *pile])
    )
    rows = dealer.deal(50, random.Random(1))[0].tolist()
    unseen = Counter(deck.numbers[card] for card in view.rules.unseen(view.observation).elements())
    assert all(Counter(row) == unseen for row in rows)
    assert {tuple(row[-2:]) for row in rows} == {(deck.numbers["g0"], deck.numbers["g1"])}
    assert len({row[0] for row in rows}) > 5


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("options", [{"deck": SMALL_DECK}, {"referee": "challenge", "rounds": 4}])
def test_it_finishes_a_game_with_any_deck_and_rules(game, options):
    state = cobblekey.new_game(game, players=4, seed=2, **options)
    master = cobblekey.bot("master", seed=1, effort=1)
    while not state.is_over:
        state = state.play(master.choose(state.view(state.to_move)))
    assert min(state.scores) > 10


@pytest.mark.parametrize("game", GAMES)
def test_hard_plays_for_it_when_a_card_is_too_large_to_compile(game):
    deck = {"actions": [{"id": "Big", "copies": 12, **TOO_LARGE}]}
    state = cobblekey.new_game(game, seed=1, deck=deck)
    assert estimator_for(game)(state.view(state.to_move)) is None
    assert move_of("master", state) == move_of("hard", state)


@pytest.mark.parametrize("game", GAMES)
def test_without_numba_hard_plays_for_it_with_a_warning(game, monkeypatch):
    monkeypatch.setitem(sys.modules, "numba", None)
    state = cobblekey.new_game(game, seed=1)
    assert estimator_for(game)(state.view(state.to_move)) is None
    with pytest.warns(RuntimeWarning, match="Numba"):
        assert move_of("master", state) == move_of("hard", state)


def test_a_deck_is_not_compiled_after_the_deadline():
    assert compiled_deck(league("b1").view(0).rules.deck, 6, -math.inf) is None
