"""Reading CSV, with any of the usual separators."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from cobblekey.core.errors import BadSetup
from cobblekey.decks.diagnostics import Findings, Place
from cobblekey.decks.grids import HEADER_WITHIN, MAX_COLUMNS, MAX_ROWS, Grid, header_score
from cobblekey.decks.sheets import unguarded
from cobblekey.decks.values import is_blank

_SEPARATORS = ",;\t|"
_MAX_LINES = 200_000
_MAX_HEADER = 2_000


def separator_of(text: str) -> str | None:
    """The separator under which one of the first lines is a header, if there is one."""
    lines = (line[0] for line in re.finditer(r"[^\n]+", text))
    best, chosen = 0, None
    for line in islice((line for line in lines if line.strip(' ,;\t|"')), HEADER_WITHIN):
        for separator in _SEPARATORS:
            if (score := header_score(line[:_MAX_HEADER].split(separator))) > best:
                best, chosen = score, separator
    return chosen


def read_csv(text: str, findings: Findings) -> Grid:
    if text.count("\n") > _MAX_LINES:
        raise BadSetup("deck_too_many_rows", limit=MAX_ROWS)
    rows = []
    for number, cells in _records(text, separator_of(text) or ",", findings):
        if not any(cells) or is_blank("".join(cells)):
            continue
        if not is_blank("".join(cells[MAX_COLUMNS:])):
            raise BadSetup("deck_too_many_columns", limit=MAX_COLUMNS)
        rows.append((number, [unguarded(cell) for cell in cells[:MAX_COLUMNS]]))
        if len(rows) > MAX_ROWS:
            raise BadSetup("deck_too_many_rows", limit=MAX_ROWS)
    return Grid(rows)


def _records(text: str, separator: str, findings: Findings) -> Iterator[tuple[int, list[str]]]:
    """Rows numbered as a spreadsheet would, however many lines their cells take."""
    source = io.StringIO(text)
    number, headed = 0, False
    while (start := source.tell()) < len(text):
        number += 1
        cells = None
        # Spaces before a quoted cell are padding, but those before bare code may be its indent.
        padded = text[start : start + 2] != "  "
        try:
            cells = next(
                csv.reader(source, delimiter=separator, strict=True, skipinitialspace=padded)
            )
        except csv.Error:
            cells = _padded_record(text, start, separator, source)
        if cells is None and headed:
            # Where this row ends is unknown, so nothing after it can be trusted.
            findings.fault(Place(number), "deck_bad_quotes")
            return
        if cells is None:
            source.seek(start)
            cells = [source.readline()]
        headed = headed or header_score(cells) > 0
        if not headed and number > 100 * HEADER_WITHIN:
            return
        yield number, cells


def _padded_record(text: str, at: int, separator: str, source: io.StringIO) -> list[str] | None:
    """A row with spaces after a closing quote, which ``csv`` either refuses or misreads."""
    cell = re.compile(
        rf' *+(?:"((?:[^"]++|"")*+)"[ \xa0]*+|(?!")([^{separator}\n]*+))([{separator}\n]|\Z)'
    )
    cells = []
    while found := cell.match(text, at):
        cells.append(found[2] if found[1] is None else found[1].replace('""', '"'))
        at = found.end()
        if found[3] != separator:
            source.seek(at)
            return cells
    return None
