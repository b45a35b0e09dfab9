"""A game that the coach's registries do not list is refused by name."""

import pytest

import cobblekey
from cobblekey.coach import advisers, tutorials
from cobblekey.core.messages import languages
from cobblekey.core.registry import Registry


def test_a_game_with_no_adviser_has_no_hint_or_review(monkeypatch):
    state = cobblekey.new_game("codinca", seed=1)
    assert advisers.has_adviser("codinca")
    monkeypatch.setattr(advisers, "ADVISERS", Registry({}))
    assert not advisers.has_adviser("codinca")
    with pytest.raises(cobblekey.BadSetup, match="Codinca has no hints"):
        cobblekey.hint(state.view(state.to_move))
    with pytest.raises(cobblekey.BadSetup, match="Codinca has no hints"):
        cobblekey.review(state)


@pytest.mark.parametrize("language", languages())
def test_a_game_with_no_tutorial_is_refused(language):
    assert not tutorials.has_tutorial("chess")
    with pytest.raises(cobblekey.BadSetup) as refusal:
        tutorials.chapters("chess")
    assert refusal.value.code == "no_tutorial"
    assert "chess" in refusal.value.message(language)
