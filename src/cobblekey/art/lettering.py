"""Fits a short face or a title on a card: wrapped first, then shrunk, and only then truncated."""

import re
import unicodedata
from collections.abc import Sequence

from cobblekey.art.drawing import text
from cobblekey.art.numbers import shape
from cobblekey.core.direction import reads_right_to_left

SHAPES = {"●": "blue", "▲": "green", "♥": "red", "■": "yellow"}
ROOM = 88
"""The width that a line may take on a card."""
MAX_FONT_SIZE = 20.5
MIN_FONT_SIZE = 11.0

_SHAPE = re.compile(f"([{''.join(SHAPES)}])")
# More letters than can ever be shown. It bounds the work that a huge title can cause.
_MAX_LETTERS = 120
# Advances of Inter Bold in ems, rounded up. Any other letter is taken to be as wide as a W.
_ADVANCES = {
    letter: advance
    for advance, letters in {
        0.25: " ",
        0.35: "Iijl!',.:;’",
        0.4: "()/[\\]`ft|",
        0.5: "1r-–^_{}",
        0.6: '"*7?FJLaceksvxz',
        0.65: "#23569EPbdghnopquy",
        0.7: "$&+048<=>BRSTZ~×≤≥≠",
        0.8: "ACDHKUVXYGNOQ",
        0.95: "wMm",
    }.items()
    for letter in letters
}
# Hebrew and Arabic come from a fallback font, in which their letters average less than this.
_ADVANCES |= dict.fromkeys(map(chr, range(0x590, 0x700)), 0.8)
_WIDEST = 1.05


def ems(words: str) -> float:
    """The width of a text, in multiples of the font size."""
    letters = unicodedata.normalize("NFD", words)
    return sum(_ADVANCES.get(each, _WIDEST) for each in letters if not unicodedata.combining(each))


def wrap(title: str) -> list[str]:
    """A title on the one, two or three lines that let it be largest."""
    words = title[:_MAX_LETTERS].split()
    cuts = range(len(words) + 1)
    layouts = (
        [" ".join(part) for part in (words[:first], words[first:second], words[second:]) if part]
        for first in cuts
        for second in cuts[first:]
    )
    return max(layouts, key=lambda lines: (_font_size(lines), -len(lines)))


def set_lines(lines: Sequence[str], middle: float) -> str:
    """Lines centred on a card that is 100 wide, about the height ``middle``."""
    lines = [" ".join(line[:_MAX_LETTERS].split()) for line in lines]
    size = max(round(_font_size(lines), 1), MIN_FONT_SIZE)
    leading = size * 1.17
    right_to_left = reads_right_to_left(" ".join(lines))
    first = middle - leading * (len(lines) - 1) / 2 + size * 0.36
    return "".join(
        _set_line(truncate(line, size), round(first + row * leading, 1), size, right_to_left)
        for row, line in enumerate(lines)
    )


def _font_size(lines: Sequence[str]) -> float:
    widest = max(map(ems, lines), default=0) or 1
    return min(MAX_FONT_SIZE if len(lines) < 3 else 16.0, ROOM / widest)


def truncate(line: str, size: float) -> str:
    # The half unit allows for the rounding of the size.
    while ems(line) * size > ROOM + 0.5:
        line = line.removesuffix("…")[:-1].rstrip() + "…"
    return line


def _set_line(line: str, baseline: float, size: float, right_to_left: bool) -> str:
    left = 50 - ems(line) * size / 2
    parts = []
    pieces = _SHAPE.split(line)
    for piece in reversed(pieces) if right_to_left else pieces:
        if piece in SHAPES:
            parts.append(
                shape(SHAPES[piece]).at(round(left, 1), baseline - size * 0.88, size / 100)
            )
        elif words := piece.strip():
            indent = ems(piece) - ems(piece.rstrip() if right_to_left else piece.lstrip())
            centre = round(left + (indent + ems(words) / 2) * size, 1)
            parts.append(
                text(words, centre, baseline, size, weight=700, right_to_left=right_to_left)
            )
        left += ems(piece) * size
    return "".join(parts)
