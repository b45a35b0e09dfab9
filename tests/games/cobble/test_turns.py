import random

import pytest

import cobblekey
from tests.games.card_tables import ACTIONS, after, cobble, hand, listed, refusal
from tests.games.playing import everything


def test_a_player_who_can_start_must_and_any_other_passes():
    can = cobble("", "Low b1")
    assert len(listed(can)) == 4
    assert refusal(can, "pass").code == "cobble_must_start"
    assert refusal(can, "lay 1,0=Low 2,0=b1").code == "cobble_kickoff_at_origin"
    cannot = cobble("", "Low b7", numbers="g1")
    assert list(listed(cannot)) == ["pass"]
    assert refusal(cannot, "exchange b7 number").code == "cobble_exchange_too_soon"


def test_when_nobody_can_start_the_cards_are_dealt_again_and_the_record_keeps_the_deal():
    state = after(cobble("", "Low b7", "High g1", numbers="r2 y5 y6 b0"), "pass", "pass")
    assert (state.is_over, len(hand(state, 0).split())) == (False, 4)
    record = state.record() | {"seed": "12345"}
    assert everything(cobblekey.from_record(record)) == everything(state)


def test_a_deck_with_which_nobody_can_ever_start_is_refused():
    deck = {"actions": [ACTIONS["Never"] | {"id": "N", "copies": 6}]}
    with pytest.raises(cobblekey.BadSetup, match="unplayable"):
        cobblekey.new_game("cobble", deck=deck)


def test_the_draw_is_one_choice_of_piles_up_to_six_cards():
    state = cobble("Any b1", "b2 g1 g2 g3 g4", numbers="r1 r2 r3", actions="Low").play("lay 2,0=b2")
    assert list(listed(state)) == ["draw 1 1", "draw 2 0"]
    assert refusal(state, "pass").code == "cobble_must_draw"
    assert hand(state.play("draw 1 1"), 0) == "Low g1 g2 g3 g4 r1"


def test_an_exchanged_card_goes_under_its_own_pile():
    state = cobble("Any b1", "g1", numbers="r1", actions="Low").play("exchange g1 action")
    assert (hand(state, 0), everything(state)["number_pile"]) == ("Low", ["r1", "g1"])
    assert refusal(state, "exchange y7 action").code == "cobble_pile_empty"


def test_a_seat_remembers_where_its_exchanged_card_lies_and_others_do_not_know():
    state = cobble("Any b1", "g1", numbers="r1 r2 r3 r4").play("exchange g1 number")

    def bottoms(seat):
        samples = (state.view(seat).sample(random.Random(n)) for n in range(20))
        return {everything(sample)["number_pile"][-1] for sample in samples}

    assert bottoms(0) == {"g1"} < bottoms(1)


@pytest.mark.parametrize(("numbers", "passes"), [("", 2), ("r1", 6)])
def test_the_game_ends_after_a_round_of_passes_or_three_while_a_pile_lasts(numbers, passes):
    state = after(cobble("Any b1", "g1", numbers=numbers), *["pass"] * (passes - 1))
    assert (state.is_over, state.play("pass").is_over) == (False, True)
    assert state.play("pass").winners == (0, 1)


def test_the_game_ends_when_no_cards_are_left():
    assert cobble("Any b1", "g1", "").play("lay 2,0=g1").ending == "no_cards_left"


@pytest.mark.parametrize(("numbers", "limit"), [("g1", 6), ("", 2)])
def test_the_view_says_how_many_idle_turns_end_the_game(numbers, limit):
    assert cobble("", "Low b1").view(0).to_json()["idle_limit"] is None
    state = after(cobble("Low b1", "b2", "b3", numbers=numbers), *["pass"] * (limit - 1))
    view = state.view(None).to_json()
    assert (view["idle"], view["idle_limit"], state.is_over) == (limit - 1, limit, False)
    assert state.play("pass").view(None).to_json()["ending"] == "no_plays_left"
