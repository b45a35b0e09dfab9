import random

from tests.games.card_tables import after, hand, league, listed, refusal
from tests.games.playing import everything

SIX = "b0 b1 b2 b3 b4 b5"
REDS = "r0 r1 r2 r3 r4 r5"


def test_the_team_scores_the_action_card_and_the_cards_in_the_order_chosen():
    state = league("b1 g4 *", community="Up")
    assert state.play("solve Up b1 * g4").scores == (4, 0, 4, 0)
    assert refusal(state, "solve Up g4 b1").code == "run_fails"


def test_only_own_and_community_cards_can_be_solved():
    state = league("b1", own=("Low", "Blue", "Up", ""))
    assert list(listed(state)) == ["solve Low b1", "solve Any b1", "pass"]
    assert refusal(state, "solve Up b1").code == "league_not_yours"


def test_a_whole_turn_refills_draws_gives_and_discards():
    state = league(SIX, "y7", REDS, numbers="g0 g1 g2 g3 g4", actions="Low")
    state = state.play("solve Any b0 b1")
    assert (hand(state, 0), everything(state)["community"]) == ("b2 b3 b4 b5 g0 g1 g2 g3", ["Low"])
    assert refusal(state, "give b2").code == "league_must_give"
    state = state.play("give g3 b2")
    assert (state.to_move, hand(state, 2)) == (2, f"b2 g3 {REDS}")
    state = state.play("discard r5 b2")
    assert (state.to_move, everything(state)["number_pile"]) == (1, ["g4", "b2", "r5"])


def test_only_cards_above_six_are_given_when_the_pile_runs_short():
    one = league(SIX, community="Any Up", numbers="g0 g1").play("solve Any b0")
    assert {len(move.split()) for move in listed(one)} == {2}
    none = league(SIX, community="Any Up", numbers="g0").play("solve Any b0")
    assert none.to_move == 1


def test_a_giver_knows_where_the_cards_went():
    state = league(SIX, "y7", "r0", community="Any Up", numbers="g0 g1 g2 g3 g4 g5")
    state = after(state, "solve Any b0", "give b4 b5")
    for seed in range(10):
        sample = state.view(0).sample(random.Random(seed))
        assert {"b4", "b5"} < set(hand(sample, 2).split())


def test_the_three_endings():
    assert after(league("b1"), *["pass"] * 4).ending == "all_passed"
    assert league("b1 b2").play("solve Any b1").ending == "no_action_cards"
    assert league("b1", "", "", "", community="Any Up").play("solve Any b1").ending == "hands_empty"
