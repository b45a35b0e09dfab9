"""Bots at a table where the players are the judges."""

import pytest

import cobblekey
from tests.games.card_tables import cobble, league

SEEDS = range(100)


def choices(level, state):
    view = state.view(state.to_move)
    return [str(cobblekey.bot(level, seed=seed, effort=2).choose(view)) for seed in SEEDS]


def cobble_table(referee="challenge"):
    return cobble("Low b1", "g3 g4 y7", referee=referee)


def league_table(referee="challenge"):
    return league("g3 g4 y7", community="Low", referee=referee)


@pytest.mark.parametrize(
    ("table", "right", "wrong"),
    [(cobble_table, "lay 0,1=g3", "lay 0,1=g4"), (league_table, "solve Low g3", "solve Low g4")],
)
@pytest.mark.parametrize(
    ("level", "fewest", "most"), [("easy", 25, 55), ("medium", 70, 90), ("hard", 100, 100)]
)
def test_stronger_levels_catch_more_wrong_plays(level, fewest, most, table, right, wrong):
    assert fewest <= choices(level, table().play(wrong)).count("challenge") <= most
    assert set(choices(level, table().play(right))) == {"accept"}


@pytest.mark.parametrize("table", [cobble_table, league_table])
def test_easy_sometimes_plays_the_wrong_card_that_is_most_like_the_right_one(table):
    mistakes = [move for move in choices("easy", table()) if "g3" not in move]
    assert 5 <= len(mistakes) <= 25
    for move in mistakes:
        assert move.endswith("g4")
        assert table().play(move).play("challenge").scores[0] == 0


@pytest.mark.parametrize("table", [cobble_table, league_table])
@pytest.mark.parametrize(
    ("level", "referee"), [("easy", "strict"), ("medium", "challenge"), ("hard", "challenge")]
)
def test_nobody_else_plays_wrongly(level, referee, table):
    assert all(move.endswith("g3") for move in choices(level, table(referee)))
