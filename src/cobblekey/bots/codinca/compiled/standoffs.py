"""``master``'s playouts, in which seats block each other and a game may end in a stalemate.

Their blocks are too simple to hold for as long as a real player's. So each quiet turn also gives
some of the playout's weight to a stalemate, and the longer the game has been quiet, the more.
"""

from cobblekey.bots.codinca.compiled.board import (
    END,
    FIRST_FLIP,
    FIRST_SHIFT,
    moved,
    place_of,
    tiles_of,
)
from cobblekey.bots.codinca.compiled.playouts import (
    MAX_TURNS,
    REWARD_PER_KEY_OF_LEAD,
    deal_hands,
    lead_of,
    next_action,
    next_random,
    outcome,
    target,
)
from cobblekey.bots.codinca.compiled.rules import (
    BOARD,
    ELEMENT,
    IDLE,
    KEYS,
    KEYS_LEFT,
    OVER,
    PLAYERS,
    SEAT,
    STAGE,
    STALL_TURNS,
    START,
    act,
    allows,
    copy,
    own_tiles,
    pass_on,
    reverses,
)
from cobblekey.bots.codinca.compiled.turns import nearest
from cobblekey.bots.jit import Array, entry, inner
from cobblekey.games.codinca import actions

BLOCKS_IN_16 = 13
"""How often a seat that can claim no key looks for a block."""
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
                _play_turn(game, table, random_bits)


@inner
def _hazard(game: Array) -> float:
    if game[IDLE] < game[PLAYERS] or not game[STALL_TURNS]:
        return 0.0
    return HAZARD * float(game[IDLE] / game[STALL_TURNS])


@inner
def _play_turn(game: Array, table: Array, random_bits: int) -> None:
    """Race for a key, but give up the second action to a block if it would claim none."""
    key, cards = target(game, table)
    element = game[ELEMENT + game[SEAT]]
    watchful = (random_bits >> 44) < BLOCKS_IN_16
    while True:
        random_bits = next_random(random_bits)
        action = next_action(game, table[key], cards, random_bits >> 32)
        if watchful and action < FIRST_SHIFT and game[STAGE] != START:
            raced = moved(game[BOARD], action)
            if table[key, cards, place_of(raced, element)] > 0:
                action = _block(game, table, action, raced, random_bits >> 24)
        if FIRST_SHIFT <= action < END:
            cards -= 1
        after = game[BOARD] if action == END else moved(game[BOARD], action)
        if act(game, action, after, table):
            return


@inner
def _block(game: Array, table: Array, action: int, raced: int, random_bits: int) -> int:
    """The flip that most sets back the next seat, if ``action`` leaves it a key within a turn."""
    rival = (game[SEAT] + 1) % game[PLAYERS]
    element, first, left = game[ELEMENT + rival], KEYS + 4 * rival, game[KEYS_LEFT + rival]
    most = nearest(game, first, left, 0, place_of(raced, element), table)
    if most > 2:
        return action
    own, theirs = own_tiles(game), tiles_of(game[BOARD], element)
    for step in range(16):
        cell = (random_bits + step) & 15
        if (theirs >> cell) & 1 and allows(game, FIRST_FLIP + cell, own):
            flipped = moved(game[BOARD], FIRST_FLIP + cell)
            steps = nearest(game, first, left, 0, place_of(flipped, element), table)
            if steps > most and not reverses(game, flipped):
                action, most = FIRST_FLIP + cell, steps
    return action
