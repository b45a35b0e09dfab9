"""A bitboard in one machine word, and every action by number.

From the low end there are three 16-bit planes: the two bits of each tile's element, then gold.
"""

from itertools import combinations

import numpy as np

from cobblekey.bots.jit import inner, ints
from cobblekey.games.codinca.actions import FLIPS, SHIFTS, SWITCHES
from cobblekey.games.codinca.board import EVERY_CELL, mask_of

GOLD = 32
PLANES = 1 | (1 << 16) | (1 << GOLD)

# Switches come first. After END come the mover's Traps, each from its four sides.
FIRST_FLIP = len(SWITCHES)
FIRST_SHIFT = FIRST_FLIP + len(FLIPS)
END = FIRST_SHIFT + len(SHIFTS)
FIRST_TRAP = END + 1

CELLS = ints([basic.cells for basic in SWITCHES + FLIPS] + [s.cells for s in SHIFTS.values()])
_GAPS = ints([switch.gap for switch in SWITCHES])
_TRIPS = ints([shift.trips for shift in SHIFTS.values()])

FOURS = ints([mask_of(cells) for cells in combinations(range(16), 4)])
PLACES = 16 * len(FOURS)
_RANKS = np.zeros(EVERY_CELL + 1, np.int16)
_RANKS[FOURS] = range(len(FOURS))


def pack(masks: int) -> int:
    """The rules' five masks as three planes. Also packs the difference between two boards."""
    _, air, fire, water, gold = ((masks >> start) & EVERY_CELL for start in range(0, 80, 16))
    return (air ^ water) | ((fire ^ water) << 16) | (gold << GOLD)


@inner
def tiles_of(board: int, element: int) -> int:
    """The mask of the cells that hold an element's tiles."""
    # Negating a bit copies it to every cell.
    low_differs = board ^ -(element & 1)
    high_differs = (board >> 16) ^ -(element >> 1)
    return ~(low_differs | high_differs) & EVERY_CELL


@inner
def place_of(board: int, element: int) -> int:
    """A number below ``PLACES`` for where an element's four tiles are, and which show gold."""
    own = tiles_of(board, element)
    gold = board >> GOLD
    place = 16 * int(_RANKS[own])
    for tile in range(4):
        lowest = own & -own
        place |= ((gold & lowest) != 0) << tile
        own &= own - 1
    return place


@inner
def moved(board: int, action: int) -> int:
    """The board after a switch, a flip, a push or a rotate."""
    cells: int = CELLS[action]
    if action < FIRST_FLIP:
        # A delta swap, on all three planes at once.
        gap: int = _GAPS[action]
        lower_cell = cells & -cells
        unlike = (board ^ (board >> gap)) & (lower_cell * PLANES)
        return board ^ unlike ^ (unlike << gap)
    if action < FIRST_SHIFT:
        return board ^ (cells << GOLD)
    shift = action - FIRST_SHIFT
    after = board & ~(cells * PLANES)
    for trip in range(4):
        tile = (board >> _TRIPS[shift, trip, 0]) & PLANES
        after |= tile << _TRIPS[shift, trip, 1]
    return after


@inner
def sprung(board: int, gold: int, stone: int) -> int:
    """The board after a Trap that turns these cells to gold and those to stone."""
    return (board | (gold << GOLD)) & ~(stone << GOLD)
