"""A compiled copy of the rules, on one small array. Tests check it against ``games/codinca``."""

from collections.abc import Sequence

from cobblekey.bots.codinca.compiled.board import (
    CELLS,
    END,
    FIRST_FLIP,
    FIRST_SHIFT,
    GOLD,
    PLANES,
    moved,
    pack,
    place_of,
    tiles_of,
)
from cobblekey.bots.jit import Array, inner
from cobblekey.games.codinca.board import EVERY_CELL
from cobblekey.games.codinca.keys import KEYS_TO_WIN
from cobblekey.games.codinca.position import STAGES, Position, Setup

# The index of each field in a game's array.
BOARD, SEAT, STAGE, USED, DIFFERENCE, IDLE, OVER = range(7)
BARRED, BARRED_SPAN, BARRED_LEFT = range(7, 10)
PLAYERS, SAME_TILE_TWICE, STALL_TURNS = range(10, 13)
# These have one for each seat. KEYS has four, of which the first KEYS_LEFT count.
ELEMENT, SPIRITS, KEYS_LEFT, KEYS = range(13, 29, 4)
SIZE = KEYS + 4 * KEYS_TO_WIN

START, FLIPPED, SWITCHED, BOTH_TAKEN = range(4)


def encode(setup: Setup, position: Position, spirit_counts: Sequence[int]) -> tuple[int, ...]:
    """Keys go by their number in the material. Those that the position hides are left as 0."""
    game = [0] * SIZE
    game[BOARD] = pack(position.board)
    game[SEAT] = position.to_move
    game[STAGE] = STAGES.index(position.stage)
    game[USED] = position.used
    game[DIFFERENCE] = pack(position.difference)
    game[IDLE] = position.idle
    game[OVER] = position.ending is not None
    if barred := position.barred:
        game[BARRED] = pack(barred.difference)
        game[BARRED_LEFT] = pack(barred.left)
        game[BARRED_SPAN] = barred.cells * PLANES
    game[PLAYERS] = len(setup.elements)
    game[SAME_TILE_TWICE] = setup.same_tile_twice
    game[STALL_TURNS] = setup.stall_turns
    for seat, held in enumerate(position.cards.keys):
        game[ELEMENT + seat] = setup.mask_starts[seat] // 16
        game[SPIRITS + seat] = spirit_counts[seat]
        game[KEYS_LEFT + seat] = KEYS_TO_WIN - position.scores[seat]
        for slot, key in enumerate(held):
            game[KEYS + 4 * seat + slot] = setup.material.keys.index(key)
    return tuple(game)


@inner
def copy(source: Array, target: Array) -> None:
    for index in range(SIZE):
        target[index] = source[index]


@inner
def allows(game: Array, action: int, own: int) -> bool:
    """Whether the turn has room for an action, by a mover whose tiles are on ``own``."""
    stage, used = int(game[STAGE]), int(game[USED])
    if action == END:
        return stage == BOTH_TAKEN
    if action >= FIRST_SHIFT:
        return bool(game[SPIRITS + game[SEAT]] > 0)
    cells = int(CELLS[action])
    owned = (cells | used) & own
    if stage == BOTH_TAKEN:
        return False
    if action >= FIRST_FLIP:
        return stage != FLIPPED or (cells != used and owned != 0)
    if stage == FLIPPED or (cells & own) == 0 or cells == used:
        return False
    moves_two_tiles = (owned & (owned - 1)) != 0
    return stage == START or bool(game[SAME_TILE_TWICE]) or moves_two_tiles


@inner
def reverses(game: Array, after: int) -> bool:
    """Whether an action that leaves the board ``after`` would undo the last player's."""
    board = game[BOARD]
    undoes = board != after and (board ^ after) == game[BARRED]
    return bool(undoes and (board & game[BARRED_SPAN]) == game[BARRED_LEFT])


@inner
def own_tiles(game: Array) -> int:
    return tiles_of(game[BOARD], game[ELEMENT + game[SEAT]])


@inner
def act(game: Array, action: int, after: int, table: Array) -> bool:
    """Apply a legal action. True if it ends the turn, and the caller must then ``pass_on``."""
    seat = game[SEAT]
    if action != END:
        game[DIFFERENCE] = game[BOARD] ^ after
        game[BOARD] = after
        if action >= FIRST_SHIFT:
            game[SPIRITS + seat] -= 1
            if action < END:
                game[USED] = moved(game[USED], action)
        elif game[STAGE] == START:
            game[STAGE] = SWITCHED if action < FIRST_FLIP else FLIPPED
            game[USED] = CELLS[action]
        else:
            game[STAGE] = BOTH_TAKEN
            game[USED] = 0
        if _claim(game, table):
            return True
        if game[STAGE] != BOTH_TAKEN or game[SPIRITS + seat]:
            return False
    game[IDLE] += 1
    return True


@inner
def _claim(game: Array, table: Array) -> bool:
    seat = game[SEAT]
    place = place_of(game[BOARD], game[ELEMENT + seat])
    first = KEYS + 4 * seat
    last = first + game[KEYS_LEFT + seat] - 1
    for slot in range(first, last + 1):
        if table[game[slot], 0, place] == 0:
            game[slot] = game[last]
            game[KEYS_LEFT + seat] -= 1
            game[IDLE] = 0
            game[OVER] = first == last
            return True
    return False


@inner
def pass_on(game: Array, table: Array) -> None:
    """Go to the next seat with something to decide, past any whose key already stands."""
    while not game[OVER]:
        game[SEAT] = game[SEAT] + 1 if game[SEAT] + 1 < game[PLAYERS] else 0
        difference = game[DIFFERENCE]
        span = ((difference | (difference >> 16) | (difference >> GOLD)) & EVERY_CELL) * PLANES
        game[BARRED] = difference
        game[BARRED_SPAN] = span
        game[BARRED_LEFT] = game[BOARD] & span
        game[STAGE] = START
        game[USED] = 0
        game[DIFFERENCE] = 0
        game[OVER] = game[STALL_TURNS] > 0 and game[IDLE] >= game[STALL_TURNS]
        if game[OVER] or not _claim(game, table):
            return
