"""Codinca's tiles. Gold is a light square and stone a dark octagon, to differ in greyscale."""

import math

from cobblekey.art.drawing import LAMP, ROUND_LINE, Drawing, slab

FACES = ("gold", "stone")
OCTAGON = "M16 0H84L100 16V84L84 100H16L0 84V16Z"

_WAVE = "q6.25-9 12.5-1t12.5 0t12.5 0t12.5-1"
_GLYPHS = {
    "earth": '<path fill="{ink}" fill-rule="evenodd" d="M20 73Q17 73 18.2 70.1L40.2 25.1Q42 22.6 '
    "43.8 25.1L55.2 47L61.3 37.9Q63 36 64.8 38L82.8 70Q84 73 81 73Z"
    'M34.2 47.8L31.8 50.2L38.1 56.6L43.1 50.6L47.8 55.2L50.2 52.8L42.9 45.4L37.9 51.4Z"/>',
    "air": f'<path {ROUND_LINE} stroke="{{ink}}" stroke-width="6.5" d="M49 50a4 4 0 0 0-8 0'
    'a9.5 9.5 0 0 0 19 0a16 16 0 0 0-32 0a22.5 22.5 0 0 0 44.5 4.5a27 27 0 0 0-14-30"/>',
    "fire": '<path fill="{ink}" fill-rule="evenodd" d="M52 17C54 32 73 41 73 59C73 73 62 81 50 81'
    "C37 81 27 72 27 59C27 50 32 44 37 39C38 45 40 47 43 48C41 36 44 25 52 17Z"
    'M51 54C53 60 60 63 60 69C60 78 41 78 41 69C41 63 49 61 51 54Z"/>',
    "water": f'<path {ROUND_LINE} stroke="{{ink}}" stroke-width="7" '
    f'd="M25 36{_WAVE}M25 52{_WAVE}M25 68{_WAVE}"/>',
}
ELEMENTS = tuple(_GLYPHS)


def element(name: str) -> Drawing:
    """An element's glyph alone, in the colour of the text around it."""
    return Drawing(72, 72, _glyph(name, "currentColor").at(-14, -14))


def tile(name: str, face: str) -> Drawing:
    """The tile of an element, showing ``gold`` or ``stone``."""
    blank, ink, relief = _BLANKS[face]
    carving = _glyph(name, relief).at(7, 8.7, 0.86) + _glyph(name, ink).at(7, 7, 0.86)
    return Drawing(100, 106, blank + carving)


def _glyph(name: str, ink: str) -> Drawing:
    return Drawing(100, 100, _GLYPHS[name].format(ink=ink))


def _gold() -> str:
    rays = ((step * math.pi / 20, 39 if step % 2 else 45) for step in range(40))
    sunburst = " ".join(
        f"{50 + reach * math.cos(angle):.1f},{50 + reach * math.sin(angle):.1f}"
        for angle, reach in rays
    )
    return (
        slab("#EDB536", "#9C6A10").body
        + f'<path {ROUND_LINE} stroke="{LAMP}" stroke-width="2" d="M3 22V16Q3 3 16 3H60"/>'
        f'<polygon fill="#FFE08A" points="{sunburst}"/>'
        f'<path {ROUND_LINE} stroke="#B9821A" stroke-width="5.2" '
        'd="M11 11h.1M11 89h.1M89 11h.1M89 89h.1"/>'
    )


def _stone() -> str:
    def layer(colour: str) -> Drawing:
        paint = f'fill="{colour}" stroke="{colour}" stroke-width="4" stroke-linejoin="round"'
        return Drawing(100, 100, f'<path {paint} d="{OCTAGON}"/>')

    return (
        layer("#2A3138").at(2, 8, 0.96)
        + layer("#5F6B76").at(2, 2, 0.96)
        + layer("#4B5660").at(10.5, 10.5, 0.79)
        + f'<path {ROUND_LINE} stroke="#8E9AA4" stroke-width="2" d="M3 40V18L18 3H60"/>'
        f'<path {ROUND_LINE} stroke="#39424A" stroke-width="1.4" '
        'd="M98 62l-7 3-3 7M30 98l3-6-3-4"/>'
    )


_BLANKS = {"gold": (_gold(), "#5C3606", "#FFF6D6"), "stone": (_stone(), "#EEF1F0", "#2A3138")}
