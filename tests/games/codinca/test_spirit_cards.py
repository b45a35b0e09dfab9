import pytest

from tests.games.codinca.drawing import after, legal, refusal, rows, table

BOARD = """
    EfAA
    Eafw
    aewF
    WWeF
"""


def holding(*cards, board=BOARD):
    return table(board, spirits=[list(cards), []])


@pytest.mark.parametrize(
    ("move", "board"),
    [
        ("push T1 2 left", "EfAA Eafw ewFa WWeF"),
        ("push T1 2 right", "EfAA Eafw Faew WWeF"),
        ("push T1 b up", "EaAA Eefw aWwF WfeF"),
        ("push T1 b down", "EWAA Effw aawF WeeF"),
        ("rotate T1 b2 cw", "EfAA Eeaw awfF WWeF"),
        ("rotate T1 b2 ccw", "EfAA Efww aaeF WWeF"),
        ("rotate T1 b2 180", "EfAA Ewew afaF WWeF"),
    ],
)
def test_a_push_wraps_round_and_a_rotate_turns_its_block(move, board):
    assert rows(after(holding("T1"), move)) == board.split()


@pytest.mark.parametrize(
    ("side", "board"),
    [
        ("south", "EeAA EAFW AWWF WEFF"),
        ("west", "EEAA EAFw AWWF WEFF"),
        ("north", "EEAA EAFW AWWF WEfF"),
        ("east", "EEAA EAFW aWWF WEFF"),
    ],
)
def test_a_trap_turns_clockwise_with_its_side(side, board):
    gold = """
        EEAA
        EAFW
        AWWF
        WEFF
    """
    assert rows(after(holding("T2", board=gold), f"trap T2 {side}")) == board.split()


def test_a_trap_sets_faces_and_does_not_toggle_them():
    assert rows(after(holding("T3"), "trap T3 south")) == BOARD.upper().split()


def test_spirit_cards_go_before_between_and_after_the_basic_actions():
    state = after(holding("T1", "T2", "T3"), "trap T1 east", "flip a4", "push T2 1 left", "flip d4")
    assert state.to_move == 0
    assert after(state, "rotate T3 c3 cw").to_move == 1


def test_a_player_with_spirit_cards_left_says_when_the_turn_ends():
    state = after(holding("T1"), "flip a4", "flip d4")
    assert refusal(state, "flip a1").code == "codinca_both_taken"
    assert after(state, "end").to_move == 1


def test_a_card_is_spent_once_and_only_by_its_holder():
    state = after(table(BOARD, spirits=[["T1"], ["T2"]]), "push T1 1 left")
    for card in ("T1", "T2", "T3", "T99"):
        assert refusal(state, f"trap {card} south").code == "codinca_card_not_held"


def test_a_flipped_tile_is_followed_wherever_a_spirit_card_moves_it():
    state = after(holding("T1"), "flip b2", "push T1 2 right")
    assert refusal(state, "flip c2").code == "codinca_flip_again"
    assert "flip b2" in legal(state)


def test_switched_tiles_are_followed_too():
    state = after(holding("T1"), "switch b2 c2", "push T1 2 right")
    assert rows(state)[2] == "Fawe"
    assert refusal(state, "switch c2 d2").code == "codinca_switch_back"
    assert refusal(state, "switch d2 d3").code == "codinca_switch_another"
    assert "switch c1 d2" in legal(state)
