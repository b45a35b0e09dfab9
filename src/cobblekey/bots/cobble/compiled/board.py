"""Cobble's table as a square of card numbers, and the verdicts on its runs.

Each run judges its Asterisks alone, so the identities that runs must share are ignored.
"""

from collections.abc import Collection

import numpy as np

from cobblekey.bots.cards.compiled.automata import FIRST_ACTION, POINTS, SOLVED, START
from cobblekey.bots.jit import Array, inner
from cobblekey.games.cobble import grid

SIDE = 101
STEPS = (SIDE, 1, -SIDE, -1)
EMPTY, EDGE = -1, -2
WRONG = -(1 << 40)
"""The points of a run that does not solve its card. Any sum with it stays negative."""


def blank_board() -> Array:
    board = np.full((SIDE, SIDE), EDGE, np.int64)
    board[1:-1, 1:-1] = EMPTY
    return board.ravel()


def squares(cells: Collection[int]) -> dict[int, int] | None:
    """Where on the board each of a table's cells goes, or None if they are too far apart."""
    xs = [(cell + grid.RIGHT // 2) // grid.RIGHT for cell in cells]
    ys = [cell - x * grid.RIGHT for cell, x in zip(cells, xs, strict=True)]
    spare = [SIDE - 1 - max(axis) + min(axis) for axis in (xs, ys)]
    if min(spare) < 2:
        return None
    left, top = min(xs) - spare[0] // 2, min(ys) - spare[1] // 2
    return {cell: (x - left) * SIDE + y - top for cell, x, y in zip(cells, xs, ys, strict=True)}


@inner
def is_number(card: int) -> bool:
    return 0 <= card < FIRST_ACTION


@inner
def read(
    board: Array, cards: Array, states: Array, state: int, cell: int, step: int
) -> tuple[int, int, int]:
    """Read the Number Cards from a cell onward: the state, their points and the cell after."""
    points = 0
    while is_number(board[cell]):
        state = states[state, board[cell]]
        points += cards[board[cell], POINTS]
        cell += step
    return state, points, cell


@inner
def line_points(board: Array, cards: Array, states: Array, cell: int, step: int, card: int) -> int:
    """What the runs along one line would score with this card in the cell, or ``WRONG``."""
    total = 0
    for way in (step, -step):
        home = cell - way
        while is_number(board[home]):
            home -= way
        if board[home] >= FIRST_ACTION:
            state = cards[board[home], START]
            total += cards[board[home], POINTS]
            at = home + way
            while at == cell or is_number(board[at]):
                next_card = card if at == cell else board[at]
                state = states[state, next_card]
                total += cards[next_card, POINTS]
                at += way
            if not states[state, SOLVED]:
                return WRONG
    return total
