"""The rules again, on a game that is one small array. Tests hold them to the plain ones."""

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
from cobblekey.bots.codinca.compiled.jit import Array, inner
from cobblekey.games.codinca.board import EVERY_CELL
from cobblekey.games.codinca.keys import KEYS_TO_WIN
from cobblekey.games.codinca.position import STAGES, Position, Setup

# Where each number is kept in a game.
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
    game[BOARD], game[SEAT] = pack(position.board), position.to_move
    game[STAGE], game[USED] = STAGES.index(position.stage), position.used
    game[DIFFERENCE], game[IDLE] = pack(position.difference), position.idle
    game[OVER] = position.ending is not None
    if barred := position.barred:
        game[BARRED], game[BARRED_LEFT] = pack(barred.difference), pack(barred.left)
        game[BARRED_SPAN] = barred.cells * PLANES
    game[PLAYERS] = len(setup.elements)
    game[SAME_TILE_TWICE], game[STALL_TURNS] = setup.same_tile_twice, setup.stall_turns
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
    if stage == FLIPPED or cells & own == 0 or cells == used:
        return False
    return stage == START or bool(game[SAME_TILE_TWICE]) or owned & (owned - 1) != 0


@inner
def reverses(game: Array, after: int) -> bool:
    board = game[BOARD]
    undoes = board != after and board ^ after == game[BARRED]
    return bool(undoes and board & game[BARRED_SPAN] == game[BARRED_LEFT])


@inner
def own_tiles(game: Array) -> int:
    return tiles_of(game[BOARD], game[ELEMENT + game[SEAT]])


@inner
def act(game: Array, action: int, after: int, table: Array) -> bool:
    """Take a legal action that leaves the board ``after``. If that ends the turn, ``pass_on``."""
    seat = game[SEAT]
    if action != END:
        game[DIFFERENCE], game[BOARD] = game[BOARD] ^ after, after
        if action >= FIRST_SHIFT:
            game[SPIRITS + seat] -= 1
            if action < END:
                game[USED] = moved(game[USED], action)
        elif game[STAGE] == START:
            game[STAGE], game[USED] = SWITCHED if action < FIRST_FLIP else FLIPPED, CELLS[action]
        else:
            game[STAGE], game[USED] = BOTH_TAKEN, 0
        if _claim(game, table):
            return True
        if game[STAGE] != BOTH_TAKEN or game[SPIRITS + seat]:
            return False
    game[IDLE] += 1
    return True


@inner
def _claim(game: Array, table: Array) -> bool:
    seat = game[SEAT]
    place, first = place_of(game[BOARD], game[ELEMENT + seat]), KEYS + 4 * seat
    last = first + game[KEYS_LEFT + seat] - 1
    for slot in range(first, last + 1):
        if table[game[slot], 0, place] == 0:
            game[slot] = game[last]
            game[KEYS_LEFT + seat] -= 1
            game[IDLE], game[OVER] = 0, first == last
            return True
    return False


@inner
def pass_on(game: Array, table: Array) -> None:
    """Go to the next seat with something to decide, past any whose key already stands."""
    while not game[OVER]:
        game[SEAT] = game[SEAT] + 1 if game[SEAT] + 1 < game[PLAYERS] else 0
        difference = game[DIFFERENCE]
        span = ((difference | difference >> 16 | difference >> GOLD) & EVERY_CELL) * PLANES
        game[BARRED], game[BARRED_SPAN], game[BARRED_LEFT] = difference, span, game[BOARD] & span
        game[STAGE], game[USED], game[DIFFERENCE] = START, 0, 0
        game[OVER] = game[IDLE] >= game[STALL_TURNS] > 0
        if game[OVER] or not _claim(game, table):
            return
