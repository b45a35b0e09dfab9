"""Codinca's Key Cards and Trap patterns. Gold has a ring and stone is solid."""

from collections.abc import Sequence

from cobblekey.art.drawing import CREAM, LAMP, Drawing, slab

# A sample placement for each group, as (column, row from the top), in the order of a key's faces.
_PLACES = {
    "line": ((0, 1), (1, 1), (2, 1), (3, 1)),
    "diagonal": ((0, 0), (1, 1), (2, 2), (3, 3)),
    "block": ((1, 1), (2, 1), (2, 2), (1, 2)),
    "corners": ((0, 0), (3, 0), (3, 3), (0, 3)),
}
_MARKS = {
    "G": '<rect x=".6" y=".6" width="17.8" height="17.8" rx="4" fill="#F4C03F" stroke="#8F6204" '
    'stroke-width="1.2"/><circle cx="9.5" cy="9.5" r="4.2" fill="none" stroke="#5C3606" '
    'stroke-width="1.4"/>',
    "S": '<path d="M5 .5H14L18.5 5V14L14 18.5H5L.5 14V5Z" fill="#4B5660" stroke="#8E9AA4"/>',
    ".": '<rect x="1" y="1" width="17" height="17" rx="4" fill="#F0E5D0"/>',
}


def key_pattern(key: str) -> Drawing:
    """A Key Card by its notation, such as ``line:GGSS``."""
    return Drawing(
        100, 106, slab(CREAM, "#C4AE85").body + pattern_grid(key_rows(key)).at(10.5, 10.5)
    )


def key_rows(key: str) -> list[str]:
    """One arrangement that matches a key, in a Trap's notation."""
    group, _, faces = key.partition(":")
    marked = dict(zip(_PLACES[group], faces, strict=True))
    return ["".join(marked.get((column, row), ".") for column in range(4)) for row in range(4)]


def trap_pattern(rows: Sequence[str]) -> Drawing:
    """A Spirit Card with its Trap, top row first. The temple points at the board."""
    return Drawing(
        100,
        140,
        slab(CREAM, "#C4AE85", tall=True).body
        + '<rect x="4" y="4" width="92" height="126" rx="12" fill="#1D6A63"/>'
        f'<path d="M36 30v-5h5v-5h5v-5h8v5h5v5h5v5Z" fill="{LAMP}"/>'
        f'<rect x="10" y="38" width="80" height="80" rx="7" fill="{CREAM}"/>'
        + pattern_grid(rows).at(14, 42, 0.91),
    )


def mark(face: str) -> Drawing:
    """One cell of a pattern: ``G``, ``S`` or a dot."""
    return Drawing(19, 19, _MARKS[face])


def pattern_grid(rows: Sequence[str]) -> Drawing:
    marks = (
        mark(face).at(column * 20, row * 20)
        for row, faces in enumerate(rows)
        for column, face in enumerate(faces)
    )
    return Drawing(79, 79, "".join(marks))
