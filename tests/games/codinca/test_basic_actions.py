import pytest

from cobblekey import MalformedMove, Move
from tests.games.codinca.drawing import after, legal, refusal, rows, table

BOARD = """
    EfAA
    Eafw
    aewF
    WWeF
"""


def test_a_switch_swaps_neighbours_diagonals_included():
    assert rows(after(table(BOARD), "switch a1 b2")) == ["EfAA", "Eafw", "aWwF", "eWeF"]


def test_a_switch_does_not_reach_further_or_round_the_edge():
    for move in ("switch a4 c4", "switch a3 d2", "switch a3 a3"):
        assert refusal(table(BOARD), move).code == "codinca_not_neighbours"


def test_a_switch_needs_an_own_tile():
    error = refusal(table(BOARD), "switch c4 d4")
    assert error.facts["cells"] == ["c4", "d4"]
    assert "your own Earth tiles" in str(error)


def test_a_flip_turns_any_tile_and_the_log_names_its_new_face():
    state = after(table(BOARD), "flip d4", "flip b2")
    assert rows(state) == ["EfAa", "Eafw", "aEwF", "WWeF"]
    assert [entry["face"] for entry in state.view(1).to_json()["log"]] == ["stone", "gold"]


def test_any_flip_may_follow_a_switch():
    assert after(table(BOARD), "switch a1 b2", "flip d4").to_move == 1
    assert after(table(BOARD), "switch a1 b2", "flip a1").to_move == 1


def test_no_switch_follows_a_flip():
    state = after(table(BOARD), "flip a4")
    assert refusal(state, "switch a1 b2").code == "codinca_switch_after_flip"


def test_two_flips_turn_different_tiles():
    assert refusal(after(table(BOARD), "flip a4"), "flip a4").code == "codinca_flip_again"


def test_one_of_two_flips_is_an_own_tile():
    state = after(table(BOARD), "flip d4")
    assert sorted(legal(state)) == ["flip a3", "flip a4", "flip b2", "flip c1"]
    assert refusal(state, "flip d3").code == "codinca_flip_own"


@pytest.mark.parametrize("twice", [False, True])
def test_two_switches_never_swap_the_same_pair(twice):
    state = after(table(BOARD, options={"same_tile_twice": twice}), "switch b2 c3")
    assert refusal(state, "switch b2 c3").code == "codinca_switch_back"


def test_two_switches_involve_two_own_tiles():
    state = after(table(BOARD), "switch b2 c3")
    assert refusal(state, "switch c3 d4").code == "codinca_switch_another"


def test_a_tile_may_be_in_both_switches():
    assert after(table(BOARD), "switch b2 b3", "switch a3 b3").to_move == 1
    assert after(table(BOARD), "switch b2 c1", "switch b2 c3").to_move == 1


def test_with_same_tile_twice_one_own_tile_is_enough():
    state = table(BOARD, options={"same_tile_twice": True})
    assert rows(after(state, "switch b2 c3", "switch c3 d4"))[0] == "EfAe"


def test_both_actions_must_be_taken():
    state = table(BOARD, spirits=[["T1"], []])
    assert "2 actions" in str(refusal(state, "end"))
    assert "one more action" in str(refusal(after(state, "flip a4"), "end"))


def test_moves_are_read_in_any_case_spacing_or_cell_order():
    state = table(BOARD, spirits=[["T1"], []])
    assert state.play("  SWITCH\tB2  a1 ") == state.play("switch a1 b2")
    assert state.play("Rotate t1 A1 CW").record()["moves"][0]["move"] == "rotate T1 a1 cw"
    assert state.play(Move("switch", ("b2", "a1"), 9)) == state.play("switch a1 b2")


@pytest.mark.parametrize(
    "move",
    [
        *("", "pass", "flip", "flip e1", "flip a1 a2", "switch a1", "end now", "trap T1 up"),
        *("push T1 a left", "push T1 2 up", "rotate T1 d1 cw", "rotate T1 a1 90"),
        *(Move("switch", ("a1",)), Move("flip", (["a1"],)), Move("push", ())),
    ],
)
def test_what_is_not_notation_is_malformed(move):
    assert isinstance(refusal(table(BOARD, spirits=[["T1"], []]), move), MalformedMove)
