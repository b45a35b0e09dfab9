"""Enumerates the ways to finish a turn, and keeps those with the best static estimates."""

from typing import NamedTuple

import numpy as np

from cobblekey.bots.codinca.compiled.beliefs import WOULD_SPEND
from cobblekey.bots.codinca.compiled.board import (
    END,
    FIRST_SHIFT,
    FIRST_TRAP,
    PLACES,
    moved,
    place_of,
    sprung,
)
from cobblekey.bots.codinca.compiled.distances import FAR, MAX_CARDS
from cobblekey.bots.codinca.compiled.rules import (
    BOARD,
    BOTH_TAKEN,
    ELEMENT,
    IDLE,
    KEYS,
    KEYS_LEFT,
    OVER,
    PLAYERS,
    SEAT,
    SIZE,
    SPIRITS,
    STAGE,
    START,
    act,
    allows,
    copy,
    own_tiles,
    reverses,
)
from cobblekey.bots.codinca.params import SearchParams
from cobblekey.bots.jit import Array, entry, inner
from cobblekey.games.codinca import actions

MAX_ACTIONS = 2 + MAX_CARDS + 1
NO_TURN = -1e9

# Estimates are measured in turns.
KEY_TURNS = 2.5
CARD_TURNS = 0.8
WON = 100.0
LAST_KEY = 1.5
"""How much more it is worth to block a rival that needs only one."""


class Turns(NamedTuple):
    """Row by row: the game as a turn leaves it, its actions padded with -1, and its estimate."""

    ends: Array
    actions: Array
    estimates: Array

    def actions_of(self, row: int) -> tuple[int, ...]:
        return tuple(int(action) for action in self.actions[row] if action >= 0)


def best_turns(
    game: Array, traps: Array, hands: Array, table: Array, params: SearchParams
) -> Turns:
    """The likeliest few for each number of cards spent, best first, if rivals hold ``hands``."""
    cards = _cards_to_try(game, table, params.cards)
    rows = (cards + 1) * params.breadth
    kept = Turns(
        np.zeros((rows, SIZE), np.int64),
        np.zeros((rows, MAX_ACTIONS), np.int64),
        np.full(rows, NO_TURN),
    )
    stack = np.tile(game, (MAX_ACTIONS + 1, 1))
    path = np.zeros(MAX_ACTIONS, np.int64)
    memo = np.zeros((game[PLAYERS], cards + 1, PLACES), np.float64)
    blocking = params.blocking / (game[PLAYERS] - 1)
    _enumerate_turns(stack, path, traps, hands, table, memo, params.any_card, blocking, *kept)
    order = np.argsort(-kept.estimates, kind="stable")[: (kept.estimates > NO_TURN).sum()]
    return Turns(*(column[order] for column in kept))


def _cards_to_try(game: Array, table: Array, most: int) -> int:
    """One, or the fewest that can claim a key this turn."""
    held = min(most, int(game[SPIRITS + game[SEAT]]))
    enough = (cards for cards in range(1, held + 1) if _can_claim(game, cards, table))
    return next(enough, min(held, 1))


@entry(actions.__file__)
def _can_claim(game: Array, cards: int, table: Array) -> bool:
    return _in_reach(game, cards, table)


@entry(actions.__file__)
def _enumerate_turns(
    stack: Array,
    path: Array,
    traps: Array,
    hands: Array,
    table: Array,
    memo: Array,
    any_card: bool,
    blocking: float,
    ends: Array,
    actions: Array,
    estimates: Array,
) -> None:
    """Depth-first search. A card must lead to a key this turn, except one with ``any_card``."""
    seat = stack[0, SEAT]
    held = stack[0, SPIRITS + seat]
    cards = memo.shape[1] - 1
    breadth = len(estimates) // (cards + 1)
    free_cards = 1 if any_card else 0
    depth = 0
    path[0] = -1
    while depth >= 0:
        game, child = stack[depth], stack[depth + 1]
        spent = held - game[SPIRITS + seat]
        action = path[depth] = _next_candidate(game, path[depth], spent, cards, any_card, table)
        # A Trap is tried only as the turn's first card.
        trap_count = len(traps) if cards > 0 and spent == 0 else 0
        if action >= FIRST_TRAP + trap_count:
            depth -= 1
            continue
        after = game[BOARD]
        if action > END:
            after = sprung(after, traps[action - FIRST_TRAP, 0], traps[action - FIRST_TRAP, 1])
        elif action < END:
            after = moved(after, action)
            if reverses(game, after):
                continue
        copy(game, child)
        ended = act(child, action, after, table)
        spent = held - child[SPIRITS + seat]
        claimed = child[IDLE] == 0
        must_claim = spent > free_cards
        if not ended:
            if not must_claim or _in_reach(child, cards - spent, table):
                depth += 1
                path[depth] = -1
        elif claimed or not must_claim:
            # The depth breaks ties in favour of shorter turns.
            estimate = _estimate(child, spent, claimed, hands, table, memo, blocking) - depth * 1e-6
            row = _row_for(child, estimate, ends, estimates, spent * breadth, breadth)
            if row >= 0:
                copy(child, ends[row])
                estimates[row] = estimate
                for step in range(MAX_ACTIONS):
                    actions[row, step] = path[step] if step <= depth else -1


@inner
def _next_candidate(
    game: Array, tried: int, spent: int, cards: int, any_card: bool, table: Array
) -> int:
    """The next action that the turn has room for, and that is worth a try."""
    own = own_tiles(game)
    action = max(tried + 1, FIRST_SHIFT if game[STAGE] == BOTH_TAKEN else 0)
    while action < FIRST_SHIFT and not allows(game, action, own):
        action += 1
    if action == FIRST_SHIFT:
        free = any_card and not spent
        if spent == cards or not (free or _in_reach(game, cards - spent, table)):
            action = END
    if action == END and not allows(game, END, own):
        action += 1
    return action


@inner
def _in_reach(game: Array, cards: int, table: Array) -> bool:
    seat = game[SEAT]
    place = place_of(game[BOARD], game[ELEMENT + seat])
    if game[STAGE] == START:
        basics = 2
    elif game[STAGE] == BOTH_TAKEN:
        basics = 0
    else:
        basics = 1
    return nearest(game, KEYS + 4 * seat, game[KEYS_LEFT + seat], cards, place, table) <= basics


@inner
def nearest(keys: Array, first: int, count: int, cards: int, place: int, table: Array) -> int:
    least = FAR
    for slot in range(first, first + count):
        least = min(least, table[keys[slot], cards, place])
    return least


@inner
def _turns_to_key(
    keys: Array, first: int, count: int, cards: int, place: int, table: Array
) -> float:
    least = float(FAR)
    for spent in range(min(cards, 2) + 1):
        steps = nearest(keys, first, count, spent, place, table)
        least = min(least, 0.3 * steps + 0.4 * ((steps + 1) // 2) + CARD_TURNS * spent)
    for slot in range(first, first + count):
        least += 0.1 * table[keys[slot], 0, place] / count
    return least


@inner
def _estimate(
    game: Array,
    spent: int,
    claimed: bool,
    hands: Array,
    table: Array,
    memo: Array,
    blocking: float,
) -> float:
    """A turn's static value. ``memo`` caches turns to a key, by seat, cards spent and place."""
    mover = game[SEAT]
    estimate = CARD_TURNS * float(game[SPIRITS + mover]) - KEY_TURNS * int(game[KEYS_LEFT + mover])
    if game[OVER]:
        return WON + estimate
    for seat in range(game[PLAYERS]):
        place = place_of(game[BOARD], game[ELEMENT + seat])
        first = 4 * seat
        left, cards = game[KEYS_LEFT + seat], game[SPIRITS + seat]
        if seat != mover:
            if not memo[seat, 0, place]:
                for hand in range(len(hands)):
                    turns = _turns_to_key(
                        hands[hand], first, left, hands[hand, WOULD_SPEND + seat], place, table
                    )
                    memo[seat, 0, place] += turns / len(hands)
            estimate += blocking * (LAST_KEY if left == 1 else 1) * memo[seat, 0, place]
        elif claimed or not memo[seat, spent, place]:
            turns = _turns_to_key(game, KEYS + first, left, cards, place, table)
            if not claimed:
                memo[seat, spent, place] = turns
            estimate -= turns
        else:
            estimate -= memo[seat, spent, place]
    return estimate


@inner
def _row_for(
    end: Array, estimate: float, ends: Array, estimates: Array, first: int, count: int
) -> int:
    """The row with this same board, else the worst one. -1 if the turn is no better than that."""
    found = first
    for row in range(first, first + count):
        if ends[row, BOARD] == end[BOARD]:
            found = row
            break
        if estimates[row] < estimates[found]:
            found = row
    return found if estimate > estimates[found] else -1
