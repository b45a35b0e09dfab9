"""The benchmark that fits and measures ``fair_start``."""

import random

import pytest

from benchmarks import fair_start, saved_deals
from benchmarks.fair_start_games import Setup, games, play


@pytest.mark.parametrize(("behind", "points"), [((0, 0, 0), (0, 0, 0)), ((3, 1, 6), (2, 0, 5))])
def test_the_fit_gives_back_what_each_side_is_behind(behind, points):
    rng = random.Random(1)
    played = [[round(rng.gauss(50, 6)) - each for each in behind] for _ in range(2000)]
    assert fair_start.fit(played) == points


def test_a_shared_win_is_split():
    assert fair_start.win_shares([[5, 3], [5, 4]], [0, 2]) == [0.25, 0.75]


@pytest.mark.parametrize("setup", [Setup("league", 6), Setup("cobble", 2, quick=True)])
def test_starting_points_change_no_move_so_that_one_game_serves_for_any(setup):
    points = fair_start.shipped_points(setup)
    assert any(points)
    plain = play(setup, 1, setup.options)
    fair = play(setup, 1, {**setup.options, "fair_start": True})
    assert fair == [score + given for score, given in zip(plain, points, strict=True)]


def test_a_run_goes_on_after_one_that_was_killed(tmp_path, monkeypatch):
    monkeypatch.setattr(saved_deals, "FOLDER", tmp_path)
    setup = Setup("league", 4, quick=True)
    both = games(setup, range(2), play_missing=True)
    [path] = tmp_path.iterdir()
    path.write_bytes(path.read_bytes()[:-3])
    assert games(setup, range(2), play_missing=False) == both[:1]
    assert games(setup, range(2), play_missing=True) == both
    assert games(setup, range(2), play_missing=False) == both
