import pytest

from tests.games.codinca.drawing import after, legal, table

ONE_FLIP_SHORT = """
    EEeE
    fafw
    aAwF
    WWAF
"""


@pytest.mark.parametrize(
    ("key", "board", "claimed"),
    [
        ("line:GGSS", "eeEE fafw aAwF WWAF", True),
        ("line:GGSS", "fEfw aEaw AewF WeAF", True),
        ("line:GSSG", "eEEe fafw aAwF WWAF", False),
        ("diagonal:GSGS", "fafE awew aEwF eWAF", True),
        ("diagonal:GSGS", "EeEe fafw aAwF WWAF", False),
        ("block:GSGS", "fafw aEeA weEF WWAF", True),
        ("block:GGSS", "fafw aEeA weEF WWAF", False),
        ("block:GGSS", "fafw aeEA weEF WWAF", True),
        ("corners:GSSS", "eafE fwaA wWFW eAFe", True),
        ("corners:GSSS", "fafw aeAe wWFW AEFe", True),
        ("corners:GSSS", "fafw eaAe wWFW EAFe", False),
    ],
)
def test_a_key_matches_anywhere_and_any_way_round(key, board, claimed):
    assert table(board, keys=[[key], ["line:SSSS"]]).scores == (3 + claimed, 3)


def test_a_match_ends_the_turn_at_once_and_stays_public():
    state = after(table(ONE_FLIP_SHORT, spirits=[["T1"], []]), "flip d4")
    assert (state.to_move, state.scores) == (1, (3, 2))
    assert state.view(None).to_json()["claimed"] == [["line:GGSS"], []]


def test_a_spirit_card_can_match_a_key():
    state = table("EeeE fafw aAwF WWAF", spirits=[["T1"], []])
    assert after(state, "push T1 4 right").scores == (3, 2)


def test_a_key_is_claimed_only_on_its_owners_turn_and_that_is_the_whole_turn():
    state = after(table(ONE_FLIP_SHORT, to_move=1), "flip d4")
    assert state.scores == (2, 2)
    state = after(state, "flip a3")
    assert (state.to_move, state.scores) == (1, (3, 2))


def test_a_pattern_made_and_broken_by_a_rival_is_not_claimed():
    state = table(ONE_FLIP_SHORT, to_move=1, spirits=[[], ["T1"]])
    assert after(state, "flip d4", "trap T1 south", "flip a3").scores == (2, 2)


def test_four_keys_win():
    state = after(table(ONE_FLIP_SHORT, keys=[["line:GGSS"], ["line:SSSS"]]), "flip d4")
    assert (state.ending, state.winners, legal(state)) == ("four_keys", (0,), [])


def test_idle_rounds_end_in_a_stalemate_that_ties_share():
    state = after(table(options={"stall_rounds": 1}), "flip a4", "flip a1", "flip b4")
    assert not state.is_over
    state = after(state, "flip b1")
    assert (state.ending, state.winners) == ("stalemate", (0, 1))


def test_a_stalemate_comes_before_a_standing_key():
    state = table("EEEe fafw aAwF WWAF", options={"stall_rounds": 1})
    state = after(state, "switch a4 b4", "flip a1", "flip a3", "flip c4")
    assert (state.ending, state.scores) == ("stalemate", (2, 2))


def test_a_claim_starts_the_count_again():
    state = table(ONE_FLIP_SHORT, to_move=1, options={"stall_rounds": 1})
    assert not after(state, "flip a3", "flip a1", "flip d4", "flip a3", "flip b1").is_over


def test_no_rounds_means_no_limit():
    state = table(options={"stall_rounds": 0})
    assert not after(state, *["flip a4", "flip a1", "flip b4", "flip b1"] * 50).is_over
