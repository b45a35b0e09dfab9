"""Every way to finish the turn, and a quick guess at which few deserve playouts."""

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
from cobblekey.bots.codinca.compiled.jit import Array, entry, inner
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
from cobblekey.bots.codinca.params import Style

LONGEST = 2 + MAX_CARDS + 1
NO_TURN = -1e9

# Guesses are in turns.
KEY_TURNS = 2.5
CARD_TURNS = 0.8
WON = 100.0
LAST_KEY = 1.5
"""How much more it is worth to block a rival that needs only one."""


class Turns(NamedTuple):
    """Row by row: the game as a turn leaves it, its actions padded with -1, and the guess."""

    ends: Array
    actions: Array
    guesses: Array


def best_turns(game: Array, traps: Array, hands: Array, table: Array, style: Style) -> Turns:
    """The likeliest few for each number of cards spent, best first, if rivals hold ``hands``."""
    cards = _cards_to_try(game, table, style.cards)
    rows = (cards + 1) * style.breadth
    kept = Turns(
        np.zeros((rows, SIZE), np.int64),
        np.zeros((rows, LONGEST), np.int64),
        np.full(rows, NO_TURN),
    )
    stack, path = np.tile(game, (LONGEST + 1, 1)), np.zeros(LONGEST, np.int64)
    known = np.zeros((game[PLAYERS], cards + 1, PLACES), np.float64)
    blocking = style.blocking / (game[PLAYERS] - 1)
    _walk(stack, path, traps, hands, table, known, style.any_card, blocking, *kept)
    order = np.argsort(-kept.guesses, kind="stable")[: (kept.guesses > NO_TURN).sum()]
    return Turns(*(column[order] for column in kept))


def _cards_to_try(game: Array, table: Array, most: int) -> int:
    """One, or the fewest that can claim a key this turn."""
    held = min(most, int(game[SPIRITS + game[SEAT]]))
    enough = (cards for cards in range(1, held + 1) if _can_claim(game, cards, table))
    return next(enough, min(held, 1))


@entry
def _can_claim(game: Array, cards: int, table: Array) -> bool:
    return _in_reach(game, cards, table)


@entry
def _walk(
    stack: Array,
    path: Array,
    traps: Array,
    hands: Array,
    table: Array,
    known: Array,
    any_card: bool,
    blocking: float,
    ends: Array,
    actions: Array,
    guesses: Array,
) -> None:
    """Depth first. Cards must lead to a key this turn, but for the first one with ``any_card``."""
    seat, cards = stack[0, SEAT], known.shape[1] - 1
    held, each = stack[0, SPIRITS + seat], len(guesses) // (cards + 1)
    depth, path[0] = 0, -1
    while depth >= 0:
        game, child = stack[depth], stack[depth + 1]
        spent = held - game[SPIRITS + seat]
        action = path[depth] = _following(game, path[depth], spent, cards, any_card, table)
        if action >= FIRST_TRAP + (0 if spent or not cards else len(traps)):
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
        spent, claimed = held - child[SPIRITS + seat], child[IDLE] == 0
        must_claim = spent > any_card
        if not ended:
            if not must_claim or _in_reach(child, cards - spent, table):
                depth += 1
                path[depth] = -1
        elif claimed or not must_claim:
            guess = _guess(child, spent, claimed, hands, table, known, blocking) - depth * 1e-6
            row = _row_for(child, guess, ends, guesses, spent * each, each)
            if row >= 0:
                copy(child, ends[row])
                guesses[row] = guess
                for step in range(LONGEST):
                    actions[row, step] = path[step] if step <= depth else -1


@inner
def _following(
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
    return action + (action == END and not allows(game, END, own))


@inner
def _in_reach(game: Array, cards: int, table: Array) -> bool:
    seat = game[SEAT]
    place = place_of(game[BOARD], game[ELEMENT + seat])
    basics = 2 if game[STAGE] == START else 0 if game[STAGE] == BOTH_TAKEN else 1
    return _nearest(game, KEYS + 4 * seat, game[KEYS_LEFT + seat], cards, place, table) <= basics


@inner
def _nearest(keys: Array, first: int, count: int, cards: int, place: int, table: Array) -> int:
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
        steps = _nearest(keys, first, count, spent, place, table)
        least = min(least, 0.3 * steps + 0.4 * ((steps + 1) // 2) + CARD_TURNS * spent)
    for slot in range(first, first + count):
        least += 0.1 * table[keys[slot], 0, place] / count
    return least


@inner
def _guess(
    game: Array,
    spent: int,
    claimed: bool,
    hands: Array,
    table: Array,
    known: Array,
    blocking: float,
) -> float:
    """``known`` remembers each seat's turns to a key, by the cards spent and its place."""
    mover = game[SEAT]
    guess = CARD_TURNS * float(game[SPIRITS + mover]) - KEY_TURNS * int(game[KEYS_LEFT + mover])
    if game[OVER]:
        return WON + guess
    for seat in range(game[PLAYERS]):
        place, first = place_of(game[BOARD], game[ELEMENT + seat]), 4 * seat
        left, cards = game[KEYS_LEFT + seat], game[SPIRITS + seat]
        if seat != mover:
            if not known[seat, 0, place]:
                for hand in range(len(hands)):
                    turns = _turns_to_key(
                        hands[hand], first, left, hands[hand, WOULD_SPEND + seat], place, table
                    )
                    known[seat, 0, place] += turns / len(hands)
            guess += blocking * (LAST_KEY if left == 1 else 1) * known[seat, 0, place]
        elif claimed or not known[seat, spent, place]:
            turns = _turns_to_key(game, KEYS + first, left, cards, place, table)
            if not claimed:
                known[seat, spent, place] = turns
            guess -= turns
        else:
            guess -= known[seat, spent, place]
    return guess


@inner
def _row_for(end: Array, guess: float, ends: Array, guesses: Array, first: int, count: int) -> int:
    """The row with this same board, else the worst one. -1 if the turn is no better than that."""
    found = first
    for row in range(first, first + count):
        if ends[row, BOARD] == end[BOARD]:
            found = row
            break
        if guesses[row] < guesses[found]:
            found = row
    return found if guess > guesses[found] else -1
