"""Monte Carlo playouts. Each seat heads for its nearest key, with a card if that claims it."""

from cobblekey.bots.codinca.compiled.beliefs import WOULD_SPEND
from cobblekey.bots.codinca.compiled.board import END, FIRST_FLIP, FIRST_SHIFT, moved, place_of
from cobblekey.bots.codinca.compiled.distances import FAR, MAX_CARDS
from cobblekey.bots.codinca.compiled.rules import (
    BOARD,
    BOTH_TAKEN,
    ELEMENT,
    KEYS,
    KEYS_LEFT,
    OVER,
    PLAYERS,
    SEAT,
    SPIRITS,
    STAGE,
    act,
    allows,
    copy,
    own_tiles,
    pass_on,
    reverses,
)
from cobblekey.bots.jit import Array, entry, inner
from cobblekey.games.codinca import actions

MAX_TURNS = 200
# Reward shaping: a lead separates good turns from bad in fewer playouts than wins alone do.
REWARD_PER_KEY_OF_LEAD = 0.15
# The order in which actions are tried. Flips come last, because no switch can follow one.
_SWITCH, _SHIFT, _FLIP = range(3)


@entry(actions.__file__)
def play_out(
    ends: Array, deals: Array, seeds: Array, table: Array, game: Array, totals: Array
) -> int:
    """Add each candidate position's playout rewards to ``totals``, and count the moves made.

    There is a playout for each row of ``deals``, as ``beliefs`` makes them. All ``ends`` get the
    same deals and seeds (common random numbers), which makes their comparison less noisy.
    """
    moves = 0
    for end in range(len(ends)):
        mover = ends[end, SEAT]
        for deal in range(len(deals)):
            copy(ends[end], game)
            deal_hands(game, deals[deal])
            random_bits = seeds[deal]
            for _ in range(MAX_TURNS):
                pass_on(game, table)
                if game[OVER]:
                    break
                random_bits = next_random(random_bits)
                moves += _play_turn(game, table, random_bits)
            lead = lead_of(game, mover)
            totals[end] += outcome(lead) + REWARD_PER_KEY_OF_LEAD * lead
    return moves


@inner
def deal_hands(game: Array, deal: Array) -> None:
    for seat in range(game[PLAYERS]):
        if seat != game[SEAT]:
            game[SPIRITS + seat] = deal[WOULD_SPEND + seat]
            for slot in range(4 * seat, 4 * seat + 4):
                game[KEYS + slot] = deal[slot]


@inner
def next_random(random_bits: int) -> int:
    """A 48-bit linear congruential generator."""
    return (random_bits * 0x5DEECE66D + 11) & ((1 << 48) - 1)


@inner
def lead_of(game: Array, seat: int) -> int:
    """In keys, over the best of the seat's rivals."""
    lead = 4
    for rival in range(game[PLAYERS]):
        if rival != seat:
            lead = min(lead, game[KEYS_LEFT + rival] - game[KEYS_LEFT + seat])
    return lead


@inner
def outcome(lead: int) -> float:
    """The share of the win, if the game ends with this lead."""
    if lead == 0:
        return 0.5
    return 1.0 if lead > 0 else 0.0


@inner
def _play_turn(game: Array, table: Array, random_bits: int) -> int:
    """Play one turn, and count its moves."""
    key, cards = target(game, table)
    moves = 0
    while True:
        random_bits = next_random(random_bits)
        moves += 1
        action = next_action(game, table[key], cards, random_bits >> 32)
        if FIRST_SHIFT <= action < END:
            cards -= 1
        after = game[BOARD] if action == END else moved(game[BOARD], action)
        if act(game, action, after, table):
            return moves


@inner
def target(game: Array, table: Array) -> tuple[int, int]:
    """The key to head for, and the cards to spend on it."""
    seat = game[SEAT]
    place = place_of(game[BOARD], game[ELEMENT + seat])
    left = game[KEYS_LEFT + seat]
    held = min(game[SPIRITS + seat], MAX_CARDS)
    nearest = 0
    # A card is kept for each later key.
    for cards in range(min(held, max(1, held - left + 1)) + 1):
        least, best = FAR, 0
        for slot in range(KEYS + 4 * seat, KEYS + 4 * seat + left):
            if table[game[slot], cards, place] < least:
                least, best = table[game[slot], cards, place], game[slot]
        if least <= 2:
            return best, cards
        if cards == 0:
            nearest = best
    return nearest, 0


@inner
def next_action(game: Array, to_key: Array, cards: int, random_bits: int) -> int:
    """A legal action on a shortest way to a key, else the one that strays least."""
    board = game[BOARD]
    element = game[ELEMENT + game[SEAT]]
    own = own_tiles(game)
    now = to_key[cards, place_of(board, element)]
    if game[STAGE] == BOTH_TAKEN and (cards == 0 or now > 0):
        return END
    best, least = END, FAR
    for kind in range(_FLIP + 1):
        if kind == _SWITCH:
            first, count = 0, FIRST_FLIP
        elif kind == _SHIFT:
            if cards == 0:
                continue
            first, count = FIRST_SHIFT, END - FIRST_SHIFT
        else:
            first, count = FIRST_FLIP, FIRST_SHIFT - FIRST_FLIP
        # Start at a random action of this kind and wrap round, to break ties.
        action = first + ((random_bits * count) >> 16)
        for _ in range(count):
            action = action + 1 if action + 1 < first + count else first
            if not allows(game, action, own):
                continue
            after = moved(board, action)
            place = place_of(after, element)
            steps = to_key[cards - 1, place] if kind == _SHIFT else to_key[cards, place] + 1
            if steps < least and not reverses(game, after):
                if steps <= now:
                    return action
                if kind != _SHIFT:
                    best, least = action, steps
    return best
