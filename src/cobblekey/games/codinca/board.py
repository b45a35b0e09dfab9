"""A bitboard: the sixteen tiles, as five 16-bit masks side by side in one integer.

From the low end the masks are Earth, Air, Fire, Water and gold. In each, bit 0 is a1, bit 3 is d1
and bit 15 is d4. Packed like this, one shift moves a tile in all five at once.
"""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from cobblekey.core import validate
from cobblekey.core.errors import BadSetup, excerpt

ELEMENTS = ("earth", "air", "fire", "water")
COLUMNS = "abcd"
ROWS = "1234"
CELLS = tuple(column + row for row in ROWS for column in COLUMNS)
READING_ORDER = tuple(4 * row + column for row in (3, 2, 1, 0) for column in range(4))

EVERY_CELL = 0xFFFF
GOLD = 64
"""Where the gold mask starts."""
EVERY_MASK = sum(1 << start for start in range(0, 80, 16))
"""A set of cells times this is the same set in all five masks."""
_EVERY_ROW_1 = 0xF * EVERY_MASK

TILES = {
    letter: (1 << (16 * number)) | (letter.isupper() << GOLD)
    for number, element in enumerate(ELEMENTS)
    for letter in (element[0], element[0].upper())
}
"""Each tile's letter, upper case for gold, and the board that has only that tile, on a1."""
_LETTERS = {tile: letter for letter, tile in TILES.items()}


def mask_of(cells: Iterable[int]) -> int:
    return sum(1 << cell for cell in set(cells))


@lru_cache(maxsize=4096)
def names(mask: int) -> tuple[str, ...]:
    """The cells of a mask, sorted as text."""
    return tuple(sorted(name for cell, name in enumerate(CELLS) if (mask >> cell) & 1))


def letter_at(board: int, cell: int) -> str:
    return _LETTERS[(board >> cell) & EVERY_MASK]


def write_board(board: int) -> list[str]:
    """Four rows of letters, the top row first."""
    return [_write_row((board >> start) & _EVERY_ROW_1) for start in (12, 8, 4, 0)]


@cache
def _write_row(row: int) -> str:
    return "".join(letter_at(row, cell) for cell in range(4))


def read_board(value: object, field: str) -> int:
    letters = "".join(read_rows(value, field, "".join(TILES)))
    for element in ELEMENTS:
        if (count := letters.lower().count(element[0])) != 4:
            raise BadSetup("codinca_tile_count", field=field, element=element, found=count)
    return sum(TILES[letter] << cell for letter, cell in zip(letters, READING_ORDER, strict=True))


def read_rows(value: object, field: str, alphabet: str) -> tuple[str, ...]:
    """A 4×4 picture drawn with the letters of ``alphabet``."""
    rows = tuple(validate.text(row, field) for row in validate.items(value, field, length=4))
    for row in rows:
        if len(row) != 4 or not set(row) <= set(alphabet):
            raise BadSetup("codinca_row", field=field, row=excerpt(row), letters=" ".join(alphabet))
    return rows


class Change(NamedTuple):
    """What one action did: ``difference`` has the bits that it toggled.

    ``span`` covers the cells that changed, in all five masks, and ``left`` is the board that it
    left in those cells.
    """

    difference: int
    span: int
    left: int

    @property
    def cells(self) -> int:
        return self.span & EVERY_CELL


def change_of(difference: int, board: int) -> Change | None:
    """The change that toggled the bits of ``difference`` and left ``board``, if any."""
    if not difference:
        return None
    # OR the five masks together, to find the cells that changed in any of them.
    folded = difference | (difference >> 32)
    span = ((folded | (folded >> 16) | (difference >> GOLD)) & EVERY_CELL) * EVERY_MASK
    return Change(difference, span, board & span)


def write_change(change: Change | None) -> dict[str, str]:
    """Each changed cell with two letters: the tile that was found there, and the one left."""
    return {} if change is None else dict(_changed_cells(change))


@lru_cache(maxsize=4096)
def _changed_cells(change: Change) -> tuple[tuple[str, str], ...]:
    found = change.left ^ change.difference
    cells = ((name, CELLS.index(name)) for name in names(change.cells))
    return tuple((name, letter_at(found, at) + letter_at(change.left, at)) for name, at in cells)


def read_change(value: object, field: str) -> Change | None:
    found = left = 0
    pairs = [before + after for before in TILES for after in TILES if before != after]
    for name, pair in validate.mapping(value, field, only=CELLS).items():
        letters = validate.choice(pair, field, pairs)
        found |= TILES[letters[0]] << CELLS.index(name)
        left |= TILES[letters[1]] << CELLS.index(name)
    return change_of(found ^ left, left)
