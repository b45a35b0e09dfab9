"""From pasted text or a file to suggested nicknames. It runs in a worker process."""

import re
from base64 import b64decode
from collections.abc import Sequence
from typing import NamedTuple

from typing_extensions import TypedDict

from cobblekey.core.errors import BadSetup
from cobblekey.decks.decoding import decode
from cobblekey.decks.diagnostics import Diagnostics
from cobblekey.decks.formats.csv import find_separator, read_rows
from cobblekey.decks.grids import Grid
from cobblekey.decks.reader import is_workbook
from cobblekey.server.classes.class_list.headings import header_score
from cobblekey.server.classes.class_list.nicknames import SuggestedName, suggest
from cobblekey.server.classes.class_list.people import find_people, has_header

MAX_LEFT_OUT = 20
_SAMPLE = 20_000
# Some systems export a web page or XML, and call it a spreadsheet.
_MARKUP = re.compile(r"\s*<(\?xml|!doctype|html|table)", re.IGNORECASE)


class ListSource(NamedTuple):
    text: str
    content: str | None = None
    """A file in base64, which is read in place of ``text``."""
    file_name: str = ""
    sheet: str | None = None
    surname_first: bool | None = None


class ListPreview(TypedDict):
    pupils: list[SuggestedName]
    left_out: list[str]
    """The first rows that seem to be titles, totals or notes."""
    surname_first: bool | None
    """How names were read whose order the list does not show. None if there were none."""
    sheet: str | None
    sheets: list[str]
    """Those to choose from, in a workbook of several."""
    warnings: list[str]


def preview(source: ListSource, in_class: Sequence[str], limit: int, language: str) -> ListPreview:
    """Raises ``BadSetup``."""
    diagnostics = Diagnostics()
    grids = [grid for grid in _grids(source, diagnostics) if grid.rows]
    if diagnostics.faults:
        raise diagnostics.faults[0].error()
    if not grids:
        raise BadSetup("list_no_names")
    grid = max(grids, key=lambda one: (one.sheet == source.sheet, has_header(one)))
    people = find_people(grid, source.surname_first)
    if not people.found and len(grids) == 1:
        raise BadSetup("list_no_names")
    if len(people.found) > limit:
        raise BadSetup("list_too_long", count=len(people.found), limit=limit)
    return {
        "pupils": suggest(people.found, in_class),
        "left_out": people.left_out[:MAX_LEFT_OUT],
        "surname_first": people.surname_first,
        "sheet": grid.sheet,
        "sheets": [one.sheet for one in grids if one.sheet and len(grids) > 1],
        "warnings": [warning.error().message(language) for warning in diagnostics.warnings],
    }


def _grids(source: ListSource, diagnostics: Diagnostics) -> list[Grid]:
    if source.content is None:
        return [_text_grid("\n".join(source.text.splitlines()), diagnostics)]
    try:
        content = b64decode(source.content, validate=True)
    except ValueError:
        raise BadSetup("deck_not_base64") from None
    if is_workbook(content, source.file_name):
        # openpyxl is slow to import.
        from cobblekey.decks.formats.xlsx import read_xlsx

        return read_xlsx(content, _may_hold_names)
    text = decode(content, diagnostics)
    if _MARKUP.match(text):
        raise BadSetup("deck_other_format")
    return [_text_grid(text, diagnostics)]


def _may_hold_names(top: Grid) -> bool:
    """With a header, or narrow enough to be a bare list."""
    return has_header(top) or all(len(cells) < 10 for _, cells in top.rows)


def _text_grid(text: str, diagnostics: Diagnostics) -> Grid:
    is_headed = find_separator(text, header_score) is not None
    return read_rows(text, _separator(text), header_score if is_headed else None, diagnostics)


def _separator(text: str) -> str:
    """A comma only if nothing else is common, since names and headings have commas of their own."""
    lines = [line.strip() for line in text[:_SAMPLE].split("\n")]
    counts = {mark: sum(mark in line for line in lines) for mark in "\t;|,"}
    return next((mark for mark, count in counts.items() if count > counts[","] / 2), ",")
