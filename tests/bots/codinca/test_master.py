"""What sets ``master`` apart from ``hard``. ``test_search.py`` covers what they share."""

import pytest

import cobblekey
from cobblekey.bots.codinca import estimate
from tests.bots.codinca.test_search import take_turn
from tests.games.codinca.drawing import table

CLAIMED = ["line:GGGG", "diagonal:GGGG", "corners:GGGG"]
NOT_HELD = [f"block:{faces}" for faces in ("GGGS", "GGSS", "GSGS", "GSSS", "SSSS")]
FAR_KEYS = ["diagonal:GSSG", "corners:GSGS", "line:SSSS"]


def test_it_still_blocks_a_win_after_hard_has_lost_patience():
    keys = [["line:SSSS"], ["block:GGGG"]]
    cards = {"keys": keys, "claimed": [[], CLAIMED], "ruled_out": [[], NOT_HELD]}
    state = table("EeaA eEwW aFFF wWFa", idle=14, **cards)
    assert take_turn("greedy", take_turn("hard", state)).is_over
    assert not take_turn("greedy", take_turn("master", state)).is_over


@pytest.mark.parametrize(("own", "rivals", "share"), [(2, 3, 1), (3, 3, 0.5), (3, 2, 0)])
def test_a_stalemate_is_worth_what_it_would_win(own, rivals, share):
    keys = [FAR_KEYS[:own], ["block:GGGG", "line:GGGG", "diagonal:GGGG"][:rivals]]
    state = table(keys=keys, idle=39)
    assert {each.chance for each in estimate(state.view(0))} == {share}


def test_the_estimate_rates_the_choices_that_it_is_asked_about():
    state = cobblekey.new_game("codinca", seed=1, first=0)
    view = state.view(0)
    idle = tuple(map(view.rules.parse, ["flip a4", "flip d1", "end"]))
    estimates = estimate(view, [idle, idle[:1]])
    assert estimates == estimate(view, [idle, idle[:1]])
    assert len(estimates) == 4
    [rated] = [each for each in estimates if each.choice == idle]
    assert 0 < rated.chance < estimates[0].chance < 1
    assert rated.error > estimates[0].error == 0


def test_two_masters_finish_a_game_with_no_stalemate_rule():
    state = cobblekey.new_game("codinca", seed=3, stall_rounds=0)
    bot = cobblekey.bot("master", seed=1, effort=5)
    for _ in range(1000):
        if not state.is_over:
            state = state.play(bot.choose(state.view(state.to_move)))
    assert state.ending == "four_keys"
