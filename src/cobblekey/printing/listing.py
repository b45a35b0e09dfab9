"""Sets a card's code in a box: shrunk first, then wrapped, then carried over. It is never cut."""

import unicodedata
from collections.abc import Iterator
from itertools import groupby
from typing import Any, NamedTuple

from pygments.lexers.python import PythonLexer
from pygments.token import Comment, Keyword, Number, Operator, String, is_token_subtype

from cobblekey.cards.language.source import split_lines
from cobblekey.printing.style import Size

SMALLEST = 7
LARGEST = 11
LEADING = 1.3
CARRIED = "↳"
"""Stands in place of a line number, beside the rest of a wrapped line."""

_SIZES = [quarters / 4 for quarters in range(LARGEST * 4, SMALLEST * 4 - 1, -1)]
_MM_PER_POINT = 25.4 / 72
_LETTER_EMS = 0.6
_GUTTER = 3
_LEXER = PythonLexer()
_INKS = (
    (Keyword, "keyword"),
    (Operator.Word, "keyword"),
    (Number, "number"),
    (String, "string"),
    (Comment, "comment"),
)


class _Letter(NamedTuple):
    text: str
    ink: str


_Line = list[_Letter]
_Row = tuple[str, _Line]
Listing = dict[str, Any]
"""What ``listing`` in ``templates/common.typ`` draws."""


def listings(code: str, box: Size) -> list[Listing]:
    """The code in as few boxes as will hold it at a readable size."""
    lines = _highlighted(code)
    widest = max(map(_width, lines))
    for size in _SIZES:
        columns, room = _capacity(box, size)
        if widest <= columns and len(lines) <= room:
            return [_listing([("", line) for line in lines], size)]
    for size in _SIZES:
        columns, room = _capacity(box, size)
        if len(lines) > room and size > SMALLEST:
            continue
        rows = [
            (CARRIED if at else str(number), row)
            for number, line in enumerate(lines, 1)
            for at, row in enumerate(_wrapped(line, columns - _GUTTER))
        ]
        if len(rows) <= room:
            break
    return [_listing(rows[top : top + room], size) for top in range(0, len(rows), room)]


def whole(code: str, size: float) -> Listing:
    """Code that is known to be short, line for line."""
    return _listing([("", line) for line in _highlighted(code)], size)


def _capacity(box: Size, size: float) -> tuple[int, int]:
    em = size * _MM_PER_POINT
    return int(box.width / em / _LETTER_EMS), int(box.height / em / LEADING)


def _highlighted(code: str) -> list[_Line]:
    text = "".join(line.expandtabs(4).rstrip() + "\n" for line in split_lines(code))
    lines: list[_Line] = [[]]
    for _, token, words in _LEXER.get_tokens_unprocessed(text):
        ink = next((ink for family, ink in _INKS if is_token_subtype(token, family)), "plain")
        for letter in words:
            if letter == "\n":
                lines.append([])
            else:
                lines[-1].append(_Letter(letter, ink))
    return lines[:-1]


def _width(line: _Line) -> int:
    return sum(1 + (unicodedata.east_asian_width(each.text) in "WF") for each in line)


def _wrapped(line: _Line, columns: int) -> Iterator[_Line]:
    """Rows end after a space where they can, and the rest hangs under the line's own indent."""
    indent = next((at for at, each in enumerate(line) if each.text != " "), 0)
    hang = [_Letter(" ", "plain")] * min(indent + 2, columns // 3)
    while _width(line[: columns + 1]) > columns:
        end = columns
        while _width(line[:end]) > columns:
            end -= 1
        spaces = (at for at in range(end, max(end // 2, len(hang)), -1) if line[at - 1].text == " ")
        end = next(spaces, end)
        yield line[:end]
        line = hang + line[end:]
    yield line


def _listing(rows: list[_Row], size: float) -> Listing:
    return {
        "size": size,
        "leading": LEADING,
        "gutter": _GUTTER * _LETTER_EMS if rows[0][0] else 0,
        "rows": [{"label": label, "spans": _spans(row)} for label, row in rows],
    }


def _spans(row: _Line) -> list[tuple[str, str]]:
    runs = groupby(row, key=lambda each: each.ink)
    return [("".join(each.text for each in run), ink) for ink, run in runs]
