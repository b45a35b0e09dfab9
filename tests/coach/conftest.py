import pytest

from cobblekey.coach import hints, reviews


@pytest.fixture
def no_estimate(monkeypatch):
    """The coach as it is without Numba, and in the app until the search is compiled."""
    for module in (hints, reviews):
        monkeypatch.setattr(module, "estimator_for", lambda game: None)
