import random

from tests.games.card_tables import after, cobble, hand, league, listed, refusal


def table(drawn="Low b1", first="r7 g2", **more):
    return cobble(drawn, first, "b0 Any", "y3", referee="challenge", **more)


def test_moves_and_points_go_by_shape_alone_but_the_one_card_limit_holds():
    assert listed(table())["lay -1,0=r7"] == 3
    assert refusal(table(), "lay 2,0=g2").code == "run_takes_one"


def test_the_other_seats_answer_clockwise_before_anything_scores():
    state = table().play("lay -1,0=r7")
    assert (state.to_move, state.scores, list(listed(state))) == (
        1,
        (0, 0, 0),
        ["accept", "challenge"],
    )
    assert state.play("accept").to_move == 2
    assert refusal(state, "pass").code == "answer_first"


def test_a_wrong_play_is_taken_back_and_its_cards_stay_known():
    state = after(table(numbers="b4 b5 b6"), "lay -1,0=r7", "accept", "challenge")
    assert (state.to_move, state.scores, hand(state, 0)) == (1, (0, 0, 0), "g2 r7")
    for seed in range(10):
        assert "r7" in hand(state.view(None).sample(random.Random(seed)), 0)


def test_a_lost_turn_counts_as_a_pass():
    assert after(table(), "lay -1,0=r7", "challenge", "pass", "pass").is_over


def test_a_right_play_stands_and_the_challenger_pays_the_penalty():
    assert after(table(), "lay -1,0=g2", "challenge").scores == (3, 0, 0)
    assert after(table(challenge_penalty=2), "lay -1,0=g2", "challenge").scores == (3, -2, 0)


def test_a_wrong_play_that_nobody_challenges_scores_and_is_let_be_until_it_changes():
    state = after(table("Up b5", "g2"), "lay 2,0=g2", "accept", "accept")
    assert state.scores == (4, 0, 0)
    assert after(state, "lay 0,1=b0", "challenge").scores == (4, 3, 0)
    assert after(state, "lay 3,0=b0", "challenge").scores == (4, 0, 0)


def test_no_view_tells_a_wrong_play_from_a_right_one_before_a_challenge():
    wrong, right = (
        str(
            after(table(), f"lay -1,0={card}", "accept", "accept").view(1).to_json()
            | {"material": 0}
        )
        for card in ("r7", "g2")
    )
    assert wrong.replace("r7", "g2") == right


def test_league_draws_only_once_the_play_stands():
    state = league("b7", community="Low Any", numbers="g1", referee="challenge").play(
        "solve Low b7"
    )
    assert hand(state, 0) == ""
    assert hand(after(state, "challenge"), 0) == "b7"
    assert hand(after(state, "accept", "accept", "accept"), 0) == "g1"
