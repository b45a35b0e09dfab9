"""The screen's pieces, for white paper. Low ink keeps each shape and drops its fill."""

import re
from collections.abc import Sequence

from cobblekey import art
from cobblekey.art import Drawing, scenes
from cobblekey.art.actions import KEYWORDS
from cobblekey.art.drawing import CODE_FONT, CREAM, INK, LAMP, ROUND_LINE, VIOLET, text
from cobblekey.art.patterns import key_rows, pattern_grid
from cobblekey.art.tiles import ELEMENTS, OCTAGON
from cobblekey.cards.numbers import ASTERISK, COLOURS, FACES

TEAL = "#1D6A63"
EDGE = "#C4AE85"
GOLD = "#B9821A"
PITCH = 118
"""From one cell to the next in ``scenes.grid``."""

_GREY = "#8A808F"
_SHAPE_PAINT = re.compile(r'fill="(#\w+)" stroke="#\w+" stroke-width="\d+"')
_STAR = "M0-24.5V24.5M-21.2-12.3L21.2 12.3M21.2-12.3L-21.2 12.3"
_TEMPLE = "M36 30v-5h5v-5h5v-5h8v5h5v5h5v5Z"


def frame(height: float, ink: str = _GREY, fill: str = "#fff", weight: float = 1.2) -> str:
    return (
        f'<rect x="1" y="1" width="98" height="{height - 2:g}" rx="14" fill="{fill}" '
        f'stroke="{ink}" stroke-width="{weight:g}"/>'
    )


def number(card: str, low_ink: bool, *, tall: bool = False) -> Drawing:
    """The tall card names its colour as code does, for black-and-white printers."""
    height = 140 if tall else 106
    drop = (height - 106) / 2
    if not low_ink:
        body = art.number_card(card, tall=tall).body
    elif card == ASTERISK:
        corners = [(8, 8), (78, 8), (8, height - 22), (78, height - 22)]
        body = frame(height) + (
            f'<path transform="translate(50 {height / 2:g})" {ROUND_LINE} stroke="{INK}" '
            f'stroke-width="6" d="{_STAR}"/>'
        )
        body += "".join(
            art.shape(colour).at(x, y, 0.14)
            for colour, (x, y) in zip(COLOURS, corners, strict=True)
        )
    else:
        value, colour = FACES[card]
        paint = rf'fill="none" stroke="\1" stroke-width="{2.5 if tall else 6}"'
        hollow = Drawing(100, 100, _SHAPE_PAINT.sub(paint, art.shape(colour).body))
        body = frame(height) + hollow.at(7, 9 + drop, 0.86)
        body += text(value, 50, drop + (73 if colour == "green" else 66), 40, weight=600)
        if tall:
            body += text(value, 16, 25, 18) + art.shape(colour).at(76, 114, 0.14)
    if tall and card != ASTERISK:
        colour = FACES[card].colour
        ink = INK if low_ink or colour == "yellow" else "#fff"
        baseline = 125 if low_ink else 121.5
        body += text(
            f'"{colour}"', 11, baseline, 8, ink, weight=700, anchor="start", font=CODE_FONT
        )
    return Drawing(100, height, body)


def action(name: str, kind: str, points: int, low_ink: bool) -> Drawing:
    """An Action Card on a table. It shows only its id, as a face would give its code away."""
    if not low_ink:
        card = art.action_card({"kind": kind, "points": points, "face": [""]})
        return Drawing(100, 106, card.body + frame(106, EDGE, "none", 2) + text(name, 50, 81, 36))
    return Drawing(
        100,
        106,
        frame(106, VIOLET, weight=3)
        + f'<path d="M1 35H99" stroke="{VIOLET}" stroke-width="2"/>'
        + text(KEYWORDS[kind], 10, 25, 17, VIOLET, weight=700, anchor="start", font=CODE_FONT)
        + text(points, 82, 25, 17)
        + text(name, 50, 83, 36),
    )


def pile_back(pile: str, label: str, low_ink: bool) -> Drawing:
    """The back of a ``number`` or an ``action`` card."""
    if not low_ink:
        # The stored drawing is of a whole pile, and this is the panel of its top card.
        return Drawing(88, 118, art.stored(f"back-{pile}").at(-6, -6))
    brackets = Drawing(100, 100, text("( )", 50, 72, 60, VIOLET, font=CODE_FONT))
    return plain_back(art.stored("logo") if pile == "number" else brackets, label)


def plain_back(emblem: Drawing, label: str) -> Drawing:
    return Drawing(100, 140, emblem.at(36, 48, 28 / emblem.width) + text(label, 50, 90, 7.5))


def temple_back(label: str, ground: str, low_ink: bool) -> Drawing:
    """The back of one of Codinca's cards."""
    steps = Drawing(28, 28, f'<path transform="translate(-36 -5)" fill="{ground}" d="{_TEMPLE}"/>')
    if low_ink:
        return plain_back(steps, label)
    elements = "".join(
        f'<g color="{LAMP}">{art.element(name).at(14 + 18.5 * at, top, 0.23)}</g>'
        for at, name in enumerate(ELEMENTS)
        for top in (13, 110)
    )
    return Drawing(
        100,
        140,
        f'<rect x="3" y="3" width="94" height="134" rx="11" fill="{ground}"/>{elements}'
        f'<circle cx="50" cy="64" r="24" fill="{CREAM}"/>{steps.at(33.2, 41.5, 1.2)}'
        + text(label, 50, 101, 7.5, "#fff"),
    )


def tile(element: str, face: str, low_ink: bool) -> Drawing:
    if not low_ink:
        return art.tile(element, face)
    if face == "gold":
        ink = GOLD
        blank = frame(100, ink, weight=2) + (
            f'<circle cx="50" cy="50" r="41" fill="none" stroke="{ink}" stroke-width="2"/>'
        )
    else:
        ink = INK
        paint = f'fill="#fff" stroke="{ink}" stroke-width="6"'
        blank = Drawing(100, 100, f'<path {paint} d="{OCTAGON}"/>').at(3, 3, 0.94)
    glyph = f'<g color="{ink}">{art.element(element).at(23, 23, 0.75)}</g>'
    return Drawing(100, 106, Drawing(100, 100, blank + glyph).at(0, 3))


def board(rows: Sequence[str], low_ink: bool) -> Drawing:
    if not low_ink:
        return scenes.board(rows)
    elements = {name[0]: name for name in ELEMENTS}
    tiles = {
        (x, y): tile(elements[letter.lower()], "gold" if letter.isupper() else "stone", low_ink)
        for y, letters in enumerate(rows)
        for x, letter in enumerate(letters)
    }
    labels = "".join(
        text("ABCD"[step], 112 + step * PITCH, 540, 36) + text(4 - step, 26, 90 + step * PITCH, 36)
        for step in range(4)
    )
    return Drawing(544, 554, scenes.grid(tiles).at(50, 16) + labels)


def key(name: str, low_ink: bool) -> Drawing:
    if low_ink:
        return Drawing(100, 106, frame(106) + pattern(key_rows(name), low_ink).at(10.5, 13.5))
    return Drawing(100, 106, art.key_pattern(name).body + frame(106, EDGE, "none"))


def trap(rows: Sequence[str], low_ink: bool) -> Drawing:
    if not low_ink:
        return art.trap_pattern(rows)
    temple = f'<path fill="none" stroke="{TEAL}" stroke-width="1.2" d="{_TEMPLE}"/>'
    return Drawing(100, 140, frame(140) + temple + pattern(rows, low_ink).at(14, 42, 0.91))


def pattern(rows: Sequence[str], low_ink: bool) -> Drawing:
    """Gold and stone marks on a grid of four by four."""
    if not low_ink:
        return pattern_grid(rows)
    marks = (
        Drawing(19, 19, _HOLLOW_MARKS[face]).at(column * 20, row * 20)
        for row, faces in enumerate(rows)
        for column, face in enumerate(faces)
    )
    return Drawing(79, 79, "".join(marks))


_HOLLOW_MARKS = {
    "G": f'<g fill="none" stroke="{GOLD}" stroke-width="1.2"><circle cx="9.5" cy="9.5" r="4.2"/>'
    '<rect x="1" y="1" width="17" height="17" rx="4"/></g>',
    "S": f'<path fill="#D5D8DB" stroke="{INK}" stroke-width="1.2" '
    'd="M5.3 1H13.7L18 5.3V13.7L13.7 18H5.3L1 13.7V5.3Z"/>',
    ".": f'<circle cx="9.5" cy="9.5" r=".9" fill="{_GREY}"/>',
}
