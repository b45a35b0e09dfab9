import random
from collections import Counter

import pytest

import cobblekey
from cobblekey.bots import LEVELS
from tests.games.card_tables import cobble, league
from tests.games.playing import every_setup, random_game, spread


@every_setup
@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_makes_the_same_legal_move_whatever_is_hidden(level, setup):
    for state in spread(random_game(*setup), 4):
        if not state.is_over:
            view = state.view(state.to_move)
            twin = view.sample(random.Random(1)).view(state.to_move)
            one, other = (cobblekey.bot(level, seed=3, effort=20).choose(v) for v in (view, twin))
            assert one == other
            assert state.play(one) != state


def test_a_bot_takes_only_the_view_of_the_seat_to_move():
    state = cobble("Any b1", "b2")
    with pytest.raises(cobblekey.BadSetup, match="view"):
        cobblekey.bot("random").choose(state)
    with pytest.raises(cobblekey.IllegalMove):
        cobblekey.bot("random").choose(state.view(1))


def greedy(state, seed=0):
    return str(cobblekey.bot("greedy", seed=seed).choose(state.view(state.to_move)))


def test_greedy_takes_the_most_points_and_breaks_ties_by_its_seed():
    state = cobble("Up b1", "g2 r5")
    assert {greedy(state, seed) for seed in range(5)} == {"lay 2,0=g2 3,0=r5"}
    assert len({greedy(cobble("Low b1", "g2"), seed) for seed in range(30)}) == 3


def test_greedy_passes_rather_than_exchange_or_play_wrongly():
    assert greedy(cobble("Low b1", "r7", numbers="g1", referee="challenge")) == "pass"


def test_greedy_never_challenges():
    assert greedy(cobble("Low b1", "r7", referee="challenge").play("lay 0,1=r7")) == "accept"


def test_greedy_draws_toward_three_action_cards():
    state = cobble("Any b1", "g2 Up", numbers="r1 r2 r3 r4 r5", actions="Low High Blue")
    assert greedy(state.play("lay 2,0=g2")) == "draw 3 2"


def test_greedy_gives_at_random():
    state = league("b0 b1 b2 b3 b4 b5", community="Any Up", numbers="g0 g1 g2").play("solve Any b0")
    assert len(Counter(greedy(state, seed) for seed in range(200))) == 28
