"""Number Cards and Asterisks. Each colour has its own shape, so they differ in greyscale too."""

from typing import NamedTuple

from cobblekey.art.drawing import CREAM, INK, Drawing, slab, text
from cobblekey.cards.numbers import ASTERISK, FACES


class _Suit(NamedTuple):
    face: str
    edge: str
    outline: str
    baseline: int
    corner_ink: str = "#fff"


_SUITS = {
    "blue": _Suit("#2670D9", "#174A96", "M15 50a35 35 0 1 0 70 0a35 35 0 1 0-70 0Z", 66),
    "green": _Suit("#1F8648", "#11562D", "M43 13Q50 2 57 13L89 70Q95 82 82 82H18Q5 82 11 70Z", 72),
    "red": _Suit(
        "#D4344A",
        "#8F1C2E",
        "M50 88C38 79 11 62 11 39C11 14 41 9 50 27C59 9 89 14 89 39C89 62 62 79 50 88Z",
        65,
    ),
    "yellow": _Suit(
        "#F4B823", "#A87405", "M25 19H75q6 0 6 6V75q0 6-6 6H25q-6 0-6-6V25q0-6 6-6Z", 66, INK
    ),
}


def shape(colour: str) -> Drawing:
    """A colour's shape alone, for a log or a short face."""
    suit = _SUITS[colour]
    paint = f'fill="{suit.face}" stroke="{suit.edge}" stroke-width="6" stroke-linejoin="round"'
    return Drawing(
        100, 100, f'<path transform="translate(-8 -6) scale(1.16)" {paint} d="{suit.outline}"/>'
    )


def number_card(card: str, *, tall: bool = False) -> Drawing:
    """A card by its notation: ``b3``, or ``*`` for an Asterisk."""
    if card == ASTERISK:
        return _asterisk(tall)
    value, colour = FACES[card]
    suit = _SUITS[colour]
    blank = _rimmed(suit.face, suit.edge, tall)
    # Cream on yellow is faint, so that shape alone is outlined.
    rim = ' stroke="#8F6204" stroke-width="2.5"' if colour == "yellow" else ""
    middle = Drawing(
        100,
        100,
        f'<path transform="translate(0 3)" fill="{suit.edge}" opacity=".55" d="{suit.outline}"/>'
        f'<path fill="{CREAM}"{rim} d="{suit.outline}"/>' + text(value, 50, suit.baseline, 43),
    )
    body = blank.body + middle.at(0, 17 if tall else 0)
    if tall:
        body += text(value, 16, 25, 18, suit.corner_ink) + _pip(suit, 76, 110, suit.corner_ink)
    return Drawing(blank.width, blank.height, body)


def _asterisk(tall: bool) -> Drawing:
    blank = _rimmed("#6B5E78", "#3B3244", tall)
    middle = 67 if tall else 50
    low = 110 if tall else 76
    star = (
        f'<path transform="translate(50 {middle})" stroke="{CREAM}" stroke-width="13" '
        'stroke-linecap="round" d="M0-24.5V24.5M-21.2-12.3L21.2 12.3M21.2-12.3L-21.2 12.3"/>'
    )
    corners = [(8, 8), (76, 8), (8, low), (76, low)]
    pips = (_pip(suit, x, y, CREAM) for suit, (x, y) in zip(_SUITS.values(), corners, strict=True))
    return Drawing(blank.width, blank.height, blank.body + star + "".join(pips))


def _rimmed(face: str, edge: str, tall: bool) -> Drawing:
    blank = slab(face, edge, tall=tall)
    rim = (
        f'<rect x="4" y="4" width="92" height="{blank.height - 14}" rx="12" fill="none" '
        'stroke="#fff" stroke-opacity=".32" stroke-width="1.5"/>'
    )
    return Drawing(blank.width, blank.height, blank.body + rim)


def _pip(suit: _Suit, x: int, y: int, ink: str) -> str:
    return f'<path transform="translate({x} {y}) scale(.16)" fill="{ink}" d="{suit.outline}"/>'
