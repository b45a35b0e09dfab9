import random
from xml.etree import ElementTree

import pytest

from tests.adapters.playing import FUSSY_DECK, SETTINGS, states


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
