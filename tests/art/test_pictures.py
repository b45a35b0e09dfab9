import random
from xml.etree import ElementTree

import pytest

import cobblekey
from cobblekey import art
from cobblekey.art.games import GAME_ART
from tests.adapters.setups import FUSSY_DECK, SETTINGS, states


@pytest.mark.parametrize(
    ("game", "players", "options"),
    [*SETTINGS, ("cobble", 2, {"referee": "challenge", "deck": FUSSY_DECK})],
)
def test_a_view_draws_no_hidden_card_and_a_state_draws_them_all(game, players, options):
    for state in states(game, players, options, most=4):
        view = state.view(0)
        twin = view.sample(random.Random(1))
        assert ElementTree.fromstring(view._repr_svg_()).get("width")
        assert view._repr_svg_() == twin.view(0)._repr_svg_() != state.view(None)._repr_svg_()
        assert state._repr_svg_() != twin._repr_svg_()


def test_a_game_with_no_art_gets_neutral_art(monkeypatch):
    own = {str(draw(game)) for game in GAME_ART for draw in (art.cover, art.emblem)}
    monkeypatch.delitem(GAME_ART, "codinca")
    for drawing in (art.cover("codinca"), art.emblem("codinca")):
        assert len(ElementTree.fromstring(str(drawing))) > 1
        assert str(drawing) not in own
    picture = ElementTree.fromstring(cobblekey.new_game("codinca", first=0)._repr_svg_())
    assert list(picture.itertext()) == ["Seat 0 · score 0 · to move", "Seat 1 · score 0"]
