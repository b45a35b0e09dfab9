"""Fits code in a box: shrunk first, then wrapped, then continued in another. None is lost."""

import unicodedata
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from pygments.lexers.python import PythonLexer
from pygments.token import Comment, Keyword, Number, Operator, String, is_token_subtype
from typing_extensions import TypedDict

from cobblekey.cards.language.source import split_lines
from cobblekey.core.direction import in_code_order
from cobblekey.printing.style import Size

MIN_FONT_SIZE = 7
MAX_FONT_SIZE = 11
LEADING = 1.3
CONTINUATION = "↳"
"""Stands in place of a line number, beside the rest of a wrapped line."""

# From the largest down, in quarters of a point.
_SIZES = [quarters / 4 for quarters in range(MAX_FONT_SIZE * 4, MIN_FONT_SIZE * 4 - 1, -1)]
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


class ListingRow(TypedDict):
    """A line number, if there are any, and spans of text, each with the name of its colour."""

    label: str
    spans: list[tuple[str, str]]


class Listing(TypedDict):
    """What ``listing`` in ``templates/common.typ`` draws."""

    size: float
    leading: float
    gutter: float
    rows: list[ListingRow]


def listings(code: str, box: Size) -> list[Listing]:
    """The code in as few boxes as will hold it at a readable size."""
    lines = _highlighted(code)
    widest = max(map(_width, lines))
    for size in _SIZES:
        columns, max_rows = _capacity(box, size)
        if widest <= columns and len(lines) <= max_rows:
            return [_listing([("", line) for line in lines], size)]
    # It needs wrapping, and so line numbers.
    for size in _SIZES:
        columns, max_rows = _capacity(box, size)
        if len(lines) > max_rows and size > MIN_FONT_SIZE:
            continue
        rows = [
            (CONTINUATION if at else str(number), row)
            for number, line in enumerate(lines, 1)
            for at, row in enumerate(_wrapped(line, columns - _GUTTER))
        ]
        if len(rows) <= max_rows:
            break
    return [_listing(rows[top : top + max_rows], size) for top in range(0, len(rows), max_rows)]


def whole(code: str, size: float) -> Listing:
    """Code that is known to be short, line for line."""
    return _listing([("", line) for line in _highlighted(code)], size)


def _capacity(box: Size, size: float) -> tuple[int, int]:
    """How many columns and rows the box holds at this font size."""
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
    """In columns. An East Asian wide letter takes two."""
    return sum(2 if unicodedata.east_asian_width(each.text) in "WF" else 1 for each in line)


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
    return [(in_code_order("".join(each.text for each in run)), ink) for ink, run in runs]
