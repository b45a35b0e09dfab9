"""Seatings, intervals and standings, with no game played."""

import random
from collections import Counter

import pytest

import cobblekey
from cobblekey.bots import LEVELS
from cobblekey.games import GAMES
from cobblekey.lab.estimates import Ratio
from cobblekey.lab.job import plan
from cobblekey.lab.results import result_of
from cobblekey.lab.standings import Standings

TABLES = [(game, players) for game, rules in GAMES.items() for players in rules.player_counts]


@pytest.mark.parametrize(("game", "players"), TABLES)
@pytest.mark.parametrize("bots", [1, 2, 3, 5])
def test_in_a_deal_every_bot_has_every_seat_equally_often(game, players, bots):
    job = plan(game, LEVELS[:bots], players=players)
    seatings = [job.seating(job.games_a_deal + turn) for turn in range(job.games_a_deal)]
    seats = Counter(pair for seating in seatings for pair in enumerate(seating))
    assert len(seats) == players * bots
    assert len(set(seats.values())) == 1
    assert all(len({one[seat] for seat in side}) == 1 for one in seatings for side in job.sides)


def test_more_bots_than_seats_all_meet():
    job = plan("codinca", LEVELS[:6])
    assert len({frozenset(job.seating(number)) for number in range(150)}) == 15


def test_intervals_cover_the_true_share_when_a_deal_sways_its_games():
    rng, covered = random.Random(1), 0
    for _ in range(1000):
        ratio = Ratio()
        for _ in range(50):
            chance = rng.choice([0.25, 0.95])
            ratio.add(sum(rng.random() < chance for _ in range(4)), 4)
        covered += ratio.share().low <= 0.6 <= ratio.share().high
    assert 930 <= covered <= 975


def test_a_clean_sweep_still_has_an_interval():
    ratio = Ratio()
    for _ in range(10):
        ratio.add(2, 2)
    assert ratio.share() == pytest.approx((1, 0.7225, 1), abs=1e-4)


def test_a_shared_win_is_split_and_moves_no_rating():
    job = plan("league", ["easy", "easy"])
    standings = Standings(job)
    standings.add(result_of(job, 0, cobblekey.new_game("league", seed=1)))
    figures = standings.finish()
    assert figures["wins"] == {"easy": 0.5, "easy#2": 0.5}
    assert [rating["mu"] for rating in figures["ratings"].values()] == [25, 25]


def test_a_bot_with_two_seats_wins_nothing_by_its_forfeit():
    job = plan("codinca", ["easy", "hard"], players=4)
    result = result_of(job, 0, job.start(0), {"seat": 0, "reason": "crash", "detail": ""})
    assert result["winners"] == [1, 3]
