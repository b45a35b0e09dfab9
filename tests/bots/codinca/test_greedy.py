import pytest

import cobblekey
from tests.games.codinca.drawing import after, table


def choices(state):
    view = state.view(state.to_move)
    return {str(cobblekey.bot("greedy", seed=seed).choose(view)) for seed in range(30)}


def test_it_matches_a_key_at_once_when_it_can():
    assert choices(table("EEeE fafw aAwF WWAF")) == {"flip d4"}


def test_it_switches_before_it_flips_since_no_switch_follows_a_flip():
    board = """
        EEef
        fawE
        aAwF
        WWAF
    """
    assert choices(table(board, keys=[["line:GGSS"], ["block:GGGG"]])) == {"switch d3 d4"}


def test_its_seed_breaks_ties():
    state = table("EEEE fafw aAwF WWAF", keys=[["line:GGSS"], ["block:GGGG"]])
    assert choices(state) == {"flip a4", "flip b4", "flip c4", "flip d4"}


def test_it_spends_no_spirit_card_even_to_win():
    state = table("EeeE fafw aAwF WWAF", keys=[["line:GGSS"], ["block:GGGG"]], spirits=[["T1"], []])
    assert after(state, "push T1 4 right").is_over
    assert {move.split()[0] for move in choices(state)} <= {"flip", "switch"}
    assert choices(after(state, "flip a1", "flip a4")) == {"end"}


def test_it_goes_round_a_barred_action():
    state = after(table("EEee fafw aAwF WWAF", to_move=1), "flip a3", "flip d4")
    assert "flip d4" not in choices(state)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_greedy_players_finish_with_four_keys(players):
    state, bot = cobblekey.new_game("codinca", players, seed=3), cobblekey.bot("greedy", seed=3)
    while not state.is_over:
        state = state.play(bot.choose(state.view(state.to_move)))
    assert state.ending == "four_keys"
