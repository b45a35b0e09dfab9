from tests.games.codinca.drawing import after, legal, refusal, table

BOARD = """
    EfAA
    Eafw
    aewF
    WWeF
"""


def test_the_last_flip_cannot_be_undone_but_the_first_can():
    state = after(table(BOARD), "flip a4", "flip b4")
    error = refusal(state, "flip b4")
    assert (error.code, error.facts) == ("codinca_no_reverse", {"cells": ["b4"]})
    assert "flip a4" in legal(state)


def test_the_bar_lasts_the_whole_turn_and_no_longer():
    state = after(table(BOARD), "switch a1 b2", "switch a4 b4", "switch c3 c4")
    assert refusal(state, "switch a4 b4").code == "codinca_no_reverse"
    assert "switch a4 b4" in legal(after(state, "flip d4"))


def test_a_different_tile_on_the_cell_may_be_flipped():
    assert "flip b4" in legal(after(table(BOARD), "flip a4", "flip b4", "switch b4 c4"))


def test_tiles_of_one_element_and_face_count_as_alike():
    state = after(table(BOARD), "flip a4", "flip d2", "switch c3 d2")
    assert refusal(state, "flip d2").code == "codinca_no_reverse"


def test_a_push_cannot_be_pushed_back():
    state = table(BOARD, spirits=[["T1"], ["T2"]])
    state = after(state, "flip a4", "flip d4", "push T1 2 left")
    assert refusal(state, "push T2 2 right").code == "codinca_no_reverse"
    assert "push T2 2 left" in legal(state)


def test_a_rotate_is_barred_when_it_only_undoes_a_switch():
    board = """
        EfAA
        aEww
        awfF
        WeeF
    """
    state = after(table(board, spirits=[[], ["T2"]]), "switch a1 b1", "switch b3 c2")
    assert refusal(state, "rotate T2 b2 180").code == "codinca_no_reverse"
    assert "rotate T2 b2 cw" in legal(state)


def test_a_trap_is_never_barred():
    state = after(table("efAA Eafw aewF WWeF", spirits=[[], ["T1"]]), "flip a1", "flip a4")
    assert "flip a4" not in legal(state)
    assert "trap T1 south" in legal(state)


def test_undoing_a_trap_is_barred():
    state = after(table(BOARD, spirits=[["T1"], []]), "flip a3", "flip a1", "trap T1 south")
    assert refusal(state, "flip a4").code == "codinca_no_reverse"


def test_end_is_no_action():
    state = after(table(BOARD, spirits=[["T1"], []]), "flip a4", "flip b4", "end")
    assert refusal(state, "flip b4").code == "codinca_no_reverse"


def test_nothing_is_barred_after_an_action_that_changed_nothing():
    state = after(table(BOARD), "switch a1 b2", "switch a3 a4")
    assert state.view(1).to_json()["barred"] == {}


def test_nothing_is_barred_after_a_turn_with_no_action():
    state = after(table("EEeE fafw aAwF WWAF", to_move=1), "flip a3", "flip d4")
    assert state.scores == (3, 2)
    assert "flip d4" in legal(state)
