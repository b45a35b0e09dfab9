"""Games played out by racers. Each heads for its nearest key, with a card if that claims it."""

from cobblekey.bots.codinca.compiled.beliefs import WOULD_SPEND
from cobblekey.bots.codinca.compiled.board import END, FIRST_FLIP, FIRST_SHIFT, moved, place_of
from cobblekey.bots.codinca.compiled.distances import FAR, MAX_CARDS
from cobblekey.bots.codinca.compiled.jit import Array, entry, inner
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

MAX_TURNS = 200
# A lead tells good turns from bad in fewer playouts than wins alone do.
KEY_OF_LEAD = 0.15


@entry
def play_out(
    ends: Array, deals: Array, seeds: Array, table: Array, game: Array, totals: Array
) -> int:
    """Add to ``totals`` what each end of the mover's turn comes to, and count the moves made.

    There is a playout for each row of ``deals``, as ``beliefs`` makes them. All ends get the
    same deals and seeds, so that luck counts for less between them.
    """
    moves = 0
    for end in range(len(ends)):
        mover = ends[end, SEAT]
        for deal in range(len(deals)):
            copy(ends[end], game)
            _deal(game, deals[deal])
            luck = seeds[deal]
            for _ in range(MAX_TURNS):
                pass_on(game, table)
                if game[OVER]:
                    break
                luck = _next(luck)
                moves += _race(game, table, luck)
            totals[end] += _worth(game, mover)
    return moves


@inner
def _deal(game: Array, deal: Array) -> None:
    for seat in range(game[PLAYERS]):
        if seat != game[SEAT]:
            game[SPIRITS + seat] = deal[WOULD_SPEND + seat]
            for slot in range(4 * seat, 4 * seat + 4):
                game[KEYS + slot] = deal[slot]


@inner
def _next(luck: int) -> int:
    return (luck * 0x5DEECE66D + 11) & (1 << 48) - 1


@inner
def _worth(game: Array, seat: int) -> float:
    lead = 4
    for rival in range(game[PLAYERS]):
        if rival != seat:
            lead = min(lead, game[KEYS_LEFT + rival] - game[KEYS_LEFT + seat])
    return (1.0 if lead > 0 else 0.5 if lead == 0 else 0.0) + KEY_OF_LEAD * lead


@inner
def _race(game: Array, table: Array, luck: int) -> int:
    """Play one turn, and count its moves."""
    key, cards = _aim(game, table)
    moves = 0
    while True:
        luck, moves = _next(luck), moves + 1
        action = next_action(game, table[key], cards, luck >> 32)
        cards -= FIRST_SHIFT <= action < END
        after = game[BOARD] if action == END else moved(game[BOARD], action)
        if act(game, action, after, table):
            return moves


@inner
def _aim(game: Array, table: Array) -> tuple[int, int]:
    """The key to head for, and the cards to spend on it."""
    seat = game[SEAT]
    place, left = place_of(game[BOARD], game[ELEMENT + seat]), game[KEYS_LEFT + seat]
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
def next_action(game: Array, to_key: Array, cards: int, luck: int) -> int:
    """A legal action on a shortest way to a key, else the one that strays least."""
    board, element, own = game[BOARD], game[ELEMENT + game[SEAT]], own_tiles(game)
    now = to_key[cards, place_of(board, element)]
    if game[STAGE] == BOTH_TAKEN and (cards == 0 or now > 0):
        return END
    best, least = END, FAR
    # Flips come last, because no switch can follow one.
    for kind in range(3):
        first = 0 if kind == 0 else FIRST_SHIFT if kind == 1 else FIRST_FLIP
        count = FIRST_FLIP if kind == 0 else END - first if kind == 1 else FIRST_SHIFT - first
        if kind == 1 and cards == 0:
            continue
        action = first + (luck * count >> 16)
        for _ in range(count):
            action = action + 1 if action + 1 < first + count else first
            if not allows(game, action, own):
                continue
            after = moved(board, action)
            place = place_of(after, element)
            steps = to_key[cards - 1, place] if kind == 1 else to_key[cards, place] + 1
            if steps < least and not reverses(game, after):
                if steps <= now:
                    return action
                if kind != 1:
                    best, least = action, steps
    return best
