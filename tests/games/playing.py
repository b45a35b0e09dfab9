"""Random games, for tests that hold whatever the game."""

import random
from functools import cache
from itertools import islice

import pytest
from pydantic import TypeAdapter

import cobblekey
from cobblekey.games import GAMES

OPTIONS = {
    "cobble": [
        {"referee": "challenge", "challenge_penalty": 2},
        {"asterisk_returns": True, "fair_start": True},
    ],
    "league": [{"referee": "challenge", "challenge_penalty": 2, "fair_start": True}],
    "codinca": [
        {"blind_traps": True, "fair_start": True},
        {"same_tile_twice": True, "stall_rounds": 5},
    ],
}
SETUPS = [
    (game, players, ()) for game, rules in GAMES.items() for players in rules.player_counts
] + [
    (game, GAMES[game].player_counts[1], tuple(options.items()))
    for game, choices in OPTIONS.items()
    for options in choices
]
MAX_MOVES = 5000
MAX_LISTED = 3000


def setup_id(setup):
    game, players, options = setup
    return "-".join([game, str(players), *dict(options)])


every_setup = pytest.mark.parametrize("setup", SETUPS, ids=setup_id)


def some_moves(state):
    """The first legal moves. In challenge mode a hand has tens of thousands."""
    return list(islice(state.legal_moves(), MAX_LISTED))


@cache
def random_game(game, players, options=(), seed=1):
    """Every state of a game, first to last."""
    rng = random.Random(seed)
    states = [cobblekey.new_game(game, players=players, seed=seed, **dict(options))]
    while not states[-1].is_over and len(states) < MAX_MOVES:
        states.append(states[-1].play(rng.choice(some_moves(states[-1]))))
    return states


def spread(states, count):
    """A few states from all through a game, with the last."""
    return [*states[:: max(1, len(states) // count)], states[-1]]


_adapter = cache(TypeAdapter)


def check_type(declared, data):
    """Raise unless the data has exactly the declared fields, with no value coerced."""
    _adapter(declared).validate_python(data, strict=True, extra="forbid")


def everything(state):
    """The whole position as JSON, secrets included."""
    return state.view(None).rules.dump(state._position)
