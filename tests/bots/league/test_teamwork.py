import pytest

import cobblekey
from tests.games.card_tables import league

PILE = "y7 " * 20


def choices(level, state):
    view = state.view(state.to_move)
    return {str(cobblekey.bot(level, seed=seed, effort=50).choose(view)) for seed in range(8)}


def about_to_give(own):
    """Seat 0 holds two cards that solve Blue, and two that are a Pair."""
    hand = "b4 b5 g6 r6 r2 g3"
    state = league(hand, "y7", "y7 " * 6, own=own, community="Low", numbers="y0 y1 " + PILE)
    return state.play("solve Low r2")


def test_hard_gives_what_its_teammate_can_use():
    assert all("b" in move for move in choices("hard", about_to_give(("", "", "Blue", ""))))


def test_hard_keeps_what_it_can_use_itself():
    assert not any("6" in move for move in choices("hard", about_to_give(("Pair", "", "", ""))))


def test_hard_discards_around_its_next_solve():
    state = league(
        "r2 g0 g1 g5 y3 y4",
        "y7",
        "b6 r6 r0 r1 r3 r4",
        own=("", "", "Pair", ""),
        community="Low",
        numbers="b5 b7 " + PILE,
    )
    state = state.play("solve Low r2").play("give b7 g5")
    assert not any("6" in move for move in choices("hard", state))


def test_hard_takes_the_community_card_that_rivals_could_solve():
    state = league("b1 g5", community="High Low", numbers=PILE)
    assert choices("hard", league("b1 g5", "y7", "r7", "y6", community="High Low")) == {
        "solve High g5"
    }
    assert choices("medium", state) == {"solve High g5", "solve Low b1"}


@pytest.mark.parametrize("level", ["medium", "hard"])
def test_the_last_cards_are_spent_sparingly(level):
    state = league("b1 g5 r6", own=("Any Low", "", "", ""), community="")
    assert choices(level, state) <= {"solve Low b1", "solve Any g5", "solve Any r6"}
