import pytest

import cobblekey
from cobblekey.bots import LEVELS, fallbacks, levels_for, registry
from cobblekey.bots.registry import GameBots
from cobblekey.bots.strategy import at_random
from cobblekey.core.registry import Registry
from cobblekey.lab.job import plan


@pytest.fixture
def bots(monkeypatch):
    """An empty registry, so that each game is like a new one."""
    empty = Registry({})
    monkeypatch.setattr(registry, "BOTS", empty)
    return empty


@pytest.mark.parametrize("game", ["cobble", "league", "codinca"])
def test_the_standard_games_have_every_level(game):
    assert levels_for(game) == LEVELS


def test_a_game_with_no_entry_is_played_by_random_alone(bots):
    state = cobblekey.new_game("codinca", seed=1)
    view = state.view(state.to_move)
    assert levels_for("codinca") == ("random",)
    assert fallbacks("codinca") == {}
    assert cobblekey.bot("random", seed=1).choose(view) in state.legal_moves()
    with pytest.raises(cobblekey.BadSetup, match="no hard bot"):
        cobblekey.bot("hard").choose(view)


def test_a_game_may_have_only_some_levels(bots):
    bots.add("league", lambda: GameBots({"hard": at_random, "easy": at_random}))
    assert levels_for("league") == ("random", "easy", "hard")
    assert list(plan("league", ["easy", "hard"]).bots) == ["easy", "hard"]
    with pytest.raises(cobblekey.BadSetup, match="no medium bot"):
        plan("league", ["easy", "medium"])
