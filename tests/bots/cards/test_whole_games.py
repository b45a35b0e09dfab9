import pytest

import cobblekey
from cobblekey.bots.cards.limiter import Limiter
from cobblekey.bots.strategy import SearchLimit

LEVELS = ("hard", "easy", "medium")


@pytest.mark.parametrize(
    ("game", "players", "options"),
    [
        ("cobble", 2, {"asterisk_returns": True}),
        ("cobble", 6, {"referee": "challenge"}),
        ("league", 4, {"referee": "challenge"}),
        ("league", 6, {}),
    ],
)
def test_the_levels_finish_a_game_together(game, players, options):
    state = cobblekey.new_game(game, players=players, seed=2, **options)
    bots = [cobblekey.bot(LEVELS[seat % 3], seed=seat, effort=2) for seat in range(players)]
    while not state.is_over:
        state = state.play(bots[state.to_move].choose(state.view(state.to_move)))
    assert min(state.scores) > 20


def test_an_effort_is_a_count_of_work_whatever_the_time():
    assert list(Limiter(SearchLimit(1e-9, 3)).take(range(9))) == [0, 1, 2]


def test_a_bot_that_is_out_of_time_still_does_one_piece_of_work():
    assert list(Limiter(SearchLimit(-1, None)).take(range(9))) == [0]
