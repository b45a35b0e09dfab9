"""Pieces laid out in rows, grids and boards. Highlights are light, for a dark background."""

from collections.abc import Collection, Mapping, Sequence
from itertools import accumulate

from cobblekey.art.drawing import CREAM, INK, LAMP, ROUND_LINE, VIOLET, Drawing, text
from cobblekey.art.tiles import ELEMENTS, tile

Cell = tuple[int, int]

_PITCH = 118
_MARGIN = 12
_TURNS = {(1, 0): 0, (0, 1): 90, (-1, 0): 180, (0, -1): 270}
_ELEMENTS = {name[0]: name for name in ELEMENTS}

ARROW = Drawing(
    36,
    36,
    f'<circle cx="18" cy="18" r="16" fill="{VIOLET}" stroke="{CREAM}" stroke-width="2.6"/>'
    f'<path {ROUND_LINE} stroke="#fff" stroke-width="3.4" d="M11 18H25M19 11.5L26 18L19 24.5"/>',
)


def lit(piece: Drawing) -> Drawing:
    """The piece with a glowing rim, which lies just outside its box."""
    rim = (
        f'<rect x="-5" y="-5" width="{piece.width + 10:g}" height="{piece.height + 10:g}" '
        f'rx="19" fill="{LAMP}" fill-opacity=".2" stroke="{LAMP}" stroke-width="5"/>'
    )
    return Drawing(piece.width, piece.height, rim + piece.body)


def row(pieces: Sequence[Drawing], gap: int = _PITCH - 100) -> Drawing:
    """Pieces side by side, centred on one line."""
    height = max(piece.height for piece in pieces) + 2 * _MARGIN
    *lefts, end = accumulate((piece.width + gap for piece in pieces), initial=float(_MARGIN))
    placed = zip(pieces, lefts, strict=True)
    body = "".join(piece.at(left, (height - piece.height) / 2) for piece, left in placed)
    return Drawing(end - gap + _MARGIN, height, body)


def grid(pieces: Mapping[Cell, Drawing], actions: Collection[Cell] = ()) -> Drawing:
    """Pieces by cell, x to the right and y down, with an arrow where a run leaves ``actions``."""
    columns, rows = zip(*pieces, strict=True)

    def corner(x: float, y: float) -> tuple[float, float]:
        return _MARGIN + (x - min(columns)) * _PITCH, _MARGIN + (y - min(rows)) * _PITCH

    parts = [piece.at(*corner(*cell)) for cell, piece in pieces.items()]
    for x, y in actions:
        for (across, down), turn in _TURNS.items():
            beside = (x + across, y + down)
            if beside in pieces and beside not in actions:
                left, top = corner(x + across / 2, y + down / 2)
                parts.append(ARROW.at(left + 32, top + 34, tilt=turn))
    right, bottom = corner(max(columns), max(rows))
    return Drawing(right + 100 + _MARGIN, bottom + 106 + _MARGIN, "".join(parts))


def board(rows: Sequence[str], marked: Collection[Cell] = ()) -> Drawing:
    """A Codinca board as a position writes it. ``marked`` counts rows from the top."""
    tiles = {
        (x, y): tile(_ELEMENTS[letter.lower()], "gold" if letter.isupper() else "stone")
        for y, letters in enumerate(rows)
        for x, letter in enumerate(letters)
    }
    laid = grid({cell: lit(each) if cell in marked else each for cell, each in tiles.items()})
    labels = "".join(
        text("ABCD"[step], 112 + step * _PITCH, 540, 36, INK)
        + text(4 - step, 26, 90 + step * _PITCH, 36, INK)
        for step in range(4)
    )
    frame = (
        '<rect width="544" height="554" rx="30" fill="#BFAE8A"/>'
        f'<rect x="50" y="16" width="{laid.width:g}" height="{laid.height:g}" rx="20" '
        'fill="#17201B"/>'
    )
    return Drawing(544, 554, frame + laid.at(50, 16) + labels)
