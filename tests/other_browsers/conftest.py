import pytest

from tests.browser import card_player, codinca_player
from tests.other_browsers.drivers import BROWSERS
from tests.other_browsers.page import Expectation


@pytest.fixture(params=BROWSERS)
def driver(request, tmp_path, monkeypatch):
    for module in (card_player, codinca_player):
        monkeypatch.setattr(module, "expect", Expectation)
    with BROWSERS[request.param](tmp_path) as started:
        print(request.param, started.version)
        assert started.evaluate("matchMedia('(prefers-reduced-motion)').matches")
        yield started
