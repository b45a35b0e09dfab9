"""A piece of SVG with its size, and the colours and text that all pieces share."""

import re
from dataclasses import dataclass
from functools import cache
from html import escape
from pathlib import Path

from cobblekey.core.direction import JOINERS, LEFT_TO_RIGHT_MARK

INK = "#2B2233"
CREAM = "#FFFBF3"
LAMP = "#FFE9A8"
VIOLET = "#4E3A96"
TEXT_FONT = "Inter, system-ui, sans-serif"
CODE_FONT = "JetBrains Mono, monospace"
ROUND_LINE = 'fill="none" stroke-linecap="round" stroke-linejoin="round"'

_MARKS = JOINERS + LEFT_TO_RIGHT_MARK
_STORED = Path(__file__).parent / "drawings"
_DOCUMENT = re.compile(r'<svg [^>]*viewBox="0 0 (\d+) (\d+)">(.*)</svg>', re.DOTALL)


@dataclass(frozen=True)
class Drawing:
    """``body`` has no ids or styles, so any number of drawings can share a page."""

    width: float
    height: float
    body: str

    def __str__(self) -> str:
        return f'<svg xmlns="http://www.w3.org/2000/svg" {self._view_box}>{self.body}</svg>'

    def _repr_svg_(self) -> str:
        return str(self)

    @property
    def _view_box(self) -> str:
        return f'viewBox="0 0 {self.width:g} {self.height:g}"'

    def symbol(self, name: str) -> str:
        return f'<symbol id="{name}" {self._view_box}>{self.body}</symbol>'

    def scaled(self, times: float) -> "Drawing":
        return Drawing(self.width * times, self.height * times, self.at(0, 0, times))

    def at(self, x: float, y: float, scale: float = 1, tilt: float = 0) -> str:
        """The drawing as part of another: its top left corner at x, y, turned about its middle."""
        steps = f"translate({x:g} {y:g})"
        if scale != 1:
            steps += f" scale({scale:g})"
        if tilt:
            steps += f" rotate({tilt:g} {self.width / 2:g} {self.height / 2:g})"
        return f'<g transform="{steps}">{self.body}</g>'


@cache
def stored(name: str) -> Drawing:
    """A drawing that never varies, such as ``logo``, ``back-number`` or ``avatar-1``."""
    document = _DOCUMENT.search((_STORED / f"{name}.svg").read_text(encoding="utf-8"))
    if document is None:
        raise ValueError(f"{name}.svg has no viewBox")
    return Drawing(int(document[1]), int(document[2]), re.sub(r"\n\s*", "", document[3]))


def text(
    words: object,
    x: float,
    y: float,
    size: float,
    fill: str = INK,
    *,
    weight: int = 800,
    anchor: str = "middle",
    font: str = TEXT_FONT,
    right_to_left: bool = False,
) -> str:
    # XML has no way to write most control characters, escaped or not.
    shown = "".join(letter for letter in str(words) if letter.isprintable() or letter in _MARKS)
    if right_to_left:
        # An embedding, since not every program that draws SVG honours ``direction``.
        shown = f"\u202b{shown}\u202c"
    return (
        f'<text x="{x:g}" y="{y:g}" font-size="{size:g}" fill="{fill}" font-weight="{weight}" '
        f'text-anchor="{anchor}" font-family="{font}">{escape(shown)}</text>'
    )


def slab(face: str, edge: str, *, tall: bool = False) -> Drawing:
    """A blank card or tile, with its thickness showing below. ``tall`` is for a card in a hand."""
    height = 134 if tall else 100
    return Drawing(
        100,
        height + 6,
        f'<rect y="6" width="100" height="{height}" rx="15" fill="{edge}"/>'
        f'<rect width="100" height="{height}" rx="15" fill="{face}"/>',
    )
