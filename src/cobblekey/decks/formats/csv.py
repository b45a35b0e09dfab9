"""Reading CSV, with any of the usual separators."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from cobblekey.core.errors import BadSetup
from cobblekey.decks.cells import cell_fault, is_error_text
from cobblekey.decks.diagnostics import Diagnostics, Location
from cobblekey.decks.grids import MAX_COLUMNS, MAX_HEADER_ROW, MAX_ROWS, Grid, header_score
from cobblekey.decks.sheets import unescape_text
from cobblekey.decks.values import is_blank

_SEPARATORS = ",;\t|"
_MAX_LINES = 200_000
_MAX_HEADER = 2_000
_MAX_ROWS_BEFORE_HEADER = 100 * MAX_HEADER_ROW

HeaderScore = Callable[[Sequence[object]], int]
"""How well a row serves as the header: 0 if it is none."""


def find_separator(text: str, score_of: HeaderScore = header_score) -> str | None:
    """The separator under which one of the first lines is a header, if there is one."""
    lines = (match[0] for match in re.finditer(r"[^\n]+", text))
    filled_lines = (line for line in lines if line.strip(f' "{_SEPARATORS}'))
    best_score = 0
    best_separator = None
    for line in islice(filled_lines, MAX_HEADER_ROW):
        for separator in _SEPARATORS:
            score = score_of(line[:_MAX_HEADER].split(separator))
            if score > best_score:
                best_score = score
                best_separator = separator
    return best_separator


def read_csv(text: str, diagnostics: Diagnostics) -> Grid:
    return read_rows(text, find_separator(text) or ",", header_score, diagnostics)


def read_rows(
    text: str, separator: str, score_of: HeaderScore | None, diagnostics: Diagnostics
) -> Grid:
    """``score_of`` is None for text that has no header."""
    if text.count("\n") > _MAX_LINES:
        raise BadSetup("deck_too_many_rows", limit=MAX_ROWS)
    rows = []
    for number, cells in _records(text, separator, score_of, diagnostics):
        if not any(cells) or is_blank("".join(cells)):
            continue
        if not is_blank("".join(cells[MAX_COLUMNS:])):
            raise BadSetup("deck_too_many_columns", limit=MAX_COLUMNS)
        values = [_value(cell, number, at) for at, cell in enumerate(cells[:MAX_COLUMNS], 1)]
        rows.append((number, values))
        if len(rows) > MAX_ROWS:
            raise BadSetup("deck_too_many_rows", limit=MAX_ROWS)
    return Grid(rows)


def _value(cell: str, row: int, column: int) -> object:
    if is_error_text(cell):
        return cell_fault("deck_cell_error", row, column, cell.strip())
    return unescape_text(cell)


def _records(
    text: str, separator: str, score_of: HeaderScore | None, diagnostics: Diagnostics
) -> Iterator[tuple[int, list[str]]]:
    """Rows numbered as a spreadsheet would, however many lines their cells take."""
    text = _without_padding(text, separator)
    source = io.StringIO(text)
    reader = csv.reader(source, delimiter=separator, strict=True)
    number = 0
    header_seen = score_of is None
    while (start := source.tell()) < len(text):
        number += 1
        if not header_seen and number > _MAX_ROWS_BEFORE_HEADER:
            return
        try:
            cells = next(reader)
        except csv.Error as error:
            if header_seen:
                # Where this row ends is unknown, so nothing after it can be trusted.
                too_long = "field limit" in str(error)
                code = "deck_cell_too_long" if too_long else "deck_bad_quotes"
                diagnostics.fault(Location(number), code)
                return
            # A title above the header may have any quotes. Skip that one line.
            source.seek(start)
            source.readline()
            continue
        header_seen = header_seen or bool(score_of and score_of(cells))
        yield number, cells


def _without_padding(text: str, separator: str) -> str:
    """Drop spaces after a separator and round a quoted cell, where strict ``csv`` refuses them."""
    cell_start = rf"(?<![^{separator}\n])"
    cell_end = rf"(?![^{separator}\n])"
    padded_quotes = rf'{cell_start} *+("(?:[^"]++|"")*+")[ \xa0]*+{cell_end}'
    return re.sub(rf"{padded_quotes}|(?<=[{separator}]) +", r"\1", text)
