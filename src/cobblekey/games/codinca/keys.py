"""Key Cards, named like ``line:GGSS``, and the places where four tiles match them."""

from functools import cache

from cobblekey.core import validate
from cobblekey.core.errors import BadSetup, excerpt
from cobblekey.games.codinca.actions import COLUMN_CELLS, ROW_CELLS, squares
from cobblekey.games.codinca.board import EVERY_CELL, GOLD, mask_of

GROUPS = ("line", "diagonal", "block", "corners")
KEYS_TO_WIN = len(GROUPS)


def _either_way(lines: list[tuple[int, ...]]) -> list[tuple[int, ...]]:
    return lines + [line[::-1] for line in lines]


def _from_any_corner(rings: list[tuple[int, ...]]) -> list[tuple[int, ...]]:
    return [ring[first:] + ring[:first] for ring in rings for first in range(4)]


_READINGS = {
    "line": _either_way(ROW_CELLS + COLUMN_CELLS),
    "diagonal": _either_way([(0, 5, 10, 15), (3, 6, 9, 12)]),
    "block": _from_any_corner(squares(1)),
    "corners": _from_any_corner(squares(2) + squares(3)),
}


def arrangement(board: int, mask_start: int) -> int:
    """One element's four cells in the low 16 bits, and above them those that show gold."""
    own = (board >> mask_start) & EVERY_CELL
    return own | (((board >> GOLD) & own) << 16)


@cache
def arrangements(key: str) -> frozenset[int]:
    """Every arrangement that matches a key. Two spellings of one key have the same set."""
    group, faces = key.split(":")
    found = set()
    for cells in _READINGS[group]:
        gold = mask_of(cell for cell, face in zip(cells, faces, strict=True) if face == "G")
        found.add(mask_of(cells) | (gold << 16))
    return frozenset(found)


def group_of(key: str) -> str:
    return key.partition(":")[0]


def in_order(keys: list[str]) -> tuple[str, ...]:
    return tuple(sorted(keys, key=lambda key: (GROUPS.index(group_of(key)), key)))


def read_faces(value: object, field: str) -> str:
    faces = validate.text(value, field)
    if len(faces) != 4 or not set(faces) <= {"G", "S"}:
        raise BadSetup("codinca_faces", field=field, found=excerpt(faces))
    return faces


def read_key(value: object, field: str) -> str:
    group, _, faces = validate.text(value, field).partition(":")
    return f"{validate.choice(group, field, GROUPS)}:{read_faces(faces, field)}"
