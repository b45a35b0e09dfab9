"""Playouts that may end in a stalemate, as a real game does when its players keep blocking.

Racers never block, so they seldom reach one. Instead, each quiet turn gives some of the playout's
weight to the stalemate, and the longer the game has been quiet, the more.
"""

from cobblekey.bots.codinca.compiled.playouts import (
    MAX_TURNS,
    REWARD_PER_KEY_OF_LEAD,
    deal_hands,
    lead_of,
    next_random,
    outcome,
    play_turn,
)
from cobblekey.bots.codinca.compiled.rules import (
    IDLE,
    OVER,
    PLAYERS,
    SEAT,
    STALL_TURNS,
    copy,
    pass_on,
)
from cobblekey.bots.jit import Array, entry, inner
from cobblekey.games.codinca import actions

HAZARD = 0.5
"""The chance that a quiet turn settles into a stalemate, as the limit comes near."""
LOST_STALEMATE_LEAD = -3
"""Rewarded as a heavy defeat, or a player that is behind would block to lose narrowly."""


@entry(actions.__file__)
def play_out(
    ends: Array, deals: Array, seeds: Array, table: Array, game: Array, wins: Array, rewards: Array
) -> None:
    """Add to ``wins`` and ``rewards``, which have a row for each end and a column for each deal."""
    for end in range(len(ends)):
        mover = ends[end, SEAT]
        for deal in range(len(deals)):
            copy(ends[end], game)
            deal_hands(game, deals[deal])
            random_bits = seeds[deal]
            weight = 1.0
            for turn in range(MAX_TURNS + 1):
                pass_on(game, table)
                if game[OVER] or turn == MAX_TURNS:
                    settled = weight
                else:
                    settled = weight * _hazard(game) if turn else 0.0
                if settled:
                    lead = lead_of(game, mover)
                    if lead < 0 and game[IDLE]:
                        lead = LOST_STALEMATE_LEAD
                    wins[end, deal] += settled * outcome(lead)
                    rewards[end, deal] += settled * (outcome(lead) + REWARD_PER_KEY_OF_LEAD * lead)
                    weight -= settled
                if not weight:
                    break
                random_bits = next_random(random_bits)
                play_turn(game, table, random_bits)


@inner
def _hazard(game: Array) -> float:
    if game[IDLE] < game[PLAYERS] or not game[STALL_TURNS]:
        return 0.0
    return HAZARD * float(game[IDLE] / game[STALL_TURNS])
