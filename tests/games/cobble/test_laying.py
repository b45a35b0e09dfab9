import itertools
import random
from contextlib import suppress

import pytest

import cobblekey
from tests.games.card_tables import after, cobble, hand, listed, refusal


def test_a_lengthened_run_scores_its_action_card_and_all_its_cards():
    assert cobble("Up b1 g2", "r5").play("lay 3,0=r5").scores == (5, 0)


def test_a_run_is_read_outward_from_its_action_card():
    state = cobble(". . Up b1", "r5 g2")
    assert listed(state)["lay 0,0=r5 1,0=g2"] == 4
    assert refusal(state, "lay 0,0=g2 1,0=r5").code == "run_fails"


def test_a_line_between_two_action_cards_is_a_run_of_both():
    state = cobble("Any b1 . Up", "g0 r5")
    assert listed(state)["lay 2,0=g0"] == (1 + 2) + (2 + 2)
    assert refusal(state, "lay 2,0=r5").facts["action"] == "Up"


def test_every_run_of_a_new_action_card_scores_and_an_unchanged_one_does_not():
    state = cobble("Any b1\nb2", "Low")
    assert listed(state)["lay 1,1=Low"] == 3 + 3


def test_number_cards_side_by_side_outside_any_run_are_free():
    assert listed(cobble("Up b1 b2\n. Any", "r7"))["lay 2,1=r7"] == 2


@pytest.mark.parametrize(
    ("move", "code"),
    [
        ("lay 1,0=g2", "cobble_cell_taken"),
        ("lay 5,5=Any 6,5=g2", "cobble_must_touch"),
        ("lay 0,1=Any 0,2=g2", "cobble_actions_touch"),
        ("lay 1,1=g2", "cobble_needs_action"),
        ("lay -1,0=g2 0,1=r3", "cobble_one_run"),
        ("lay 0,1=g2 0,3=r3", "cobble_one_run"),
        ("lay 1,-1=Up 1,1=Any", "cobble_one_action"),
        ("lay 2,0=g2", "run_takes_one"),
        ("lay 0,1=b0", "not_in_hand"),
        ("replace 1,0=g2", "cobble_no_asterisk"),
        ("draw 1 0", "cobble_play_first"),
        ("accept", "nothing_to_answer"),
        ("lay 0,1=Zap", "no_such_card"),
        ("lay 0=g2", "cobble_not_a_place"),
        ("jump", "not_a_move"),
    ],
)
def test_a_play_of_the_wrong_shape_is_refused_with_its_reason(move, code):
    assert refusal(cobble("Low b1", "g2 r3 Any Up"), move).code == code


def test_a_refusal_names_the_run_the_card_and_the_line():
    refused = refusal(cobble("Up b1 g4", "r2"), "lay 3,0=r2")
    assert (refused.facts["line"], refused.facts["cells"]) == (3, ["1,0", "2,0", "3,0"])
    assert "blue 1, green 4, red 2" in str(refused)
    assert "line 3" in str(refused)


def test_a_move_is_read_in_any_case_spacing_or_order():
    played = cobble("Up b1", "g2 r5").play("  LAY 3 , 0 = R5   2,0=g2 ")
    assert played.record()["moves"][0]["move"] == "lay 2,0=g2 3,0=r5"


def test_an_asterisk_scores_nothing_and_is_never_pinned_down():
    state = cobble("Up *", "b1").play("lay 2,0=b1")
    assert state.scores == (3, 0)
    assert "lay 2,0=b0" not in listed(cobble("Up *", "b0"))
    assert "lay 1,1=High" in listed(cobble("Up *", "High"))


def test_an_asterisk_is_one_card_in_all_its_runs():
    state = cobble("Low *", "High Blue")
    assert "lay 1,1=Blue" in listed(state)
    assert refusal(state, "lay 1,1=High").code == "cobble_asterisks_disagree"


@pytest.mark.parametrize(("returns", "left"), [(False, "r7"), (True, "* r7")])
def test_a_replaced_asterisk_leaves_the_game_or_goes_to_the_hand(returns, left):
    state = cobble("Low *", "b2 r7", asterisk_returns=returns)
    assert refusal(state, "replace 1,0=r7").code == "run_fails"
    replaced = after(state, "replace 1,0=b2")
    assert (replaced.scores, hand(replaced, 0)) == ((3, 0), left)


@pytest.mark.parametrize("referee", ["strict", "challenge"])
@pytest.mark.parametrize("seed", range(4))
def test_the_listed_lays_are_those_that_the_referee_allows_in_any_straight_line(seed, referee):
    rng = random.Random(seed)
    cards = [*rng.sample(["*", "b0", "b2", "g2", "r5", "y6"], 2), rng.choice(["Pair", "High"])]
    state = cobble("Up b1 * \n. . g2\n. . Any", " ".join(cards), referee=referee)
    allowed = {}
    for x, y, across in itertools.product(range(-4, 6), range(-4, 6), (True, False)):
        line = [(x + n, y) if across else (x, y + n) for n in range(6)]
        for count in (1, 2, 3):
            for rest, order in itertools.product(
                itertools.combinations(line[1:], count - 1), itertools.permutations(cards, count)
            ):
                places = zip((line[0], *rest), order, strict=True)
                with suppress(cobblekey.IllegalMove):
                    made = state.play("lay " + " ".join(f"{x},{y}={c}" for (x, y), c in places))
                    allowed[str(made._last.move)] = made._last.move.points
    assert allowed == {move: n for move, n in listed(state).items() if move.startswith("lay")}
