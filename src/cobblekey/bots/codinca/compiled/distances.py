"""The exact number of switches and flips to each key, with up to three pushes or rotates free."""

from functools import cache, lru_cache

import numpy as np

from cobblekey.bots.codinca.compiled.board import (
    END,
    FIRST_SHIFT,
    FOURS,
    GOLD,
    PLACES,
    moved,
    place_of,
)
from cobblekey.bots.jit import Array, entry
from cobblekey.games.codinca import actions
from cobblekey.games.codinca.board import EVERY_CELL
from cobblekey.games.codinca.keys import arrangements

MAX_CARDS = 3
FAR = 15
_AIR = 1


@lru_cache(maxsize=4)
def distances(keys: tuple[str, ...]) -> Array:
    """Indexed by the key's number in ``keys``, the Spirit Cards to spend, and the place."""
    return np.stack([_to_key(key) for key in keys])


def place(arrangement: int) -> int:
    """The place of an arrangement, as the rules write one."""
    return _place((arrangement & EVERY_CELL) | ((arrangement >> 16) << GOLD))


@entry(actions.__file__)
def _place(board: int) -> int:
    return place_of(board, _AIR)


@lru_cache(maxsize=64)
def _to_key(key: str) -> Array:
    table = np.full((MAX_CARDS + 1, PLACES), FAR, np.int8)
    table[0, [place(found) for found in arrangements(key)]] = 0
    _fill_distances(table, _neighbours())
    return table


@cache
def _neighbours() -> Array:
    found = np.empty((PLACES, END), np.uint16)
    _list_neighbours(found)
    return found


@entry(actions.__file__)
def _list_neighbours(found: Array) -> None:
    for here in range(PLACES):
        board = own = FOURS[here >> 4]
        for tile in range(4):
            if (here >> tile) & 1:
                lowest = own & -own
                board |= lowest << GOLD
            own &= own - 1
        for action in range(END):
            found[here, action] = place_of(moved(board, action), _AIR)


@entry(actions.__file__)
def _fill_distances(table: Array, neighbours: Array) -> None:
    """Breadth-first search from the key. Actions are reversible, so distances are symmetric."""
    for cards in range(MAX_CARDS + 1):
        row = table[cards]
        if cards > 0:
            for here in range(PLACES):
                least = table[cards - 1, here]
                for action in range(FIRST_SHIFT, END):
                    least = min(least, table[cards - 1, neighbours[here, action]])
                row[here] = least
        for steps in range(FAR):
            for here in range(PLACES):
                if row[here] == steps:
                    for action in range(FIRST_SHIFT):
                        there = neighbours[here, action]
                        row[there] = min(row[there], steps + 1)
