"""Game settings and random games that the adapters' tests share."""

import random

import cobblekey

GAMES = ("cobble", "league", "codinca")
SETTINGS = [
    ("cobble", 2, {}),
    ("cobble", 5, {"asterisk_returns": True}),
    ("league", 4, {}),
    ("league", 6, {"referee": "challenge", "fair_start": True}),
    ("codinca", 2, {"stall_rounds": 5}),
    ("codinca", 4, {"blind_traps": True, "stall_rounds": 3, "fair_start": True}),
]
# One-card kinds keep the moves few when any shape may be played, and many deals cannot start.
FUSSY_DECK = {
    "actions": [
        {
            "id": "C",
            "kind": "condition",
            "points": 2,
            "copies": 12,
            "code": "return card.value == 0",
        }
    ],
    "numbers": {"copies": 1, "asterisks": 0},
}


def states(game, players, options, seed=1, most=120):
    """The states of a game played at random."""
    state, rng = cobblekey.new_game(game, players, seed, **options), random.Random(seed)
    for _ in range(most):
        yield state
        if state.is_over:
            return
        state = state.play(rng.choice(state.legal_moves()))


def any_step(seen, rng):
    return rng.choice(seen["action_mask"].nonzero()[0])
