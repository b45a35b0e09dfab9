"""A game as one picture, for notebooks. It draws only what the views that it is given show."""

from collections.abc import Sequence

from cobblekey.art.drawing import Drawing
from cobblekey.art.games import art_for
from cobblekey.core.state import View

_BACKGROUND = "#1F4D43"
_MARGIN = 24
_PIXELS_PER_UNIT = 0.5


def picture(views: Sequence[View]) -> str:
    """An SVG document. The hands of seats that have no view here lie face down."""
    layout = art_for(views[0].rules.game).view_layout
    parts = []
    top = float(_MARGIN)
    widest = 0.0
    for row in layout([view.to_json() for view in views]):
        parts.append(row.at(_MARGIN, top))
        top += row.height
        widest = max(widest, row.width)
    width = widest + 2 * _MARGIN
    height = top + _MARGIN
    background = f'<rect width="{width:g}" height="{height:g}" rx="28" fill="{_BACKGROUND}"/>'
    size = f'width="{width * _PIXELS_PER_UNIT:g}" height="{height * _PIXELS_PER_UNIT:g}"'
    document = str(Drawing(width, height, background + "".join(parts)))
    return document.replace("<svg", f"<svg {size}", 1)
