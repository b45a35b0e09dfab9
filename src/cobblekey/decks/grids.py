"""A spreadsheet's rows, found under their header and keyed by column."""

import re
from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches
from typing import NamedTuple

from cobblekey.cards.deck import MAX_CARDS
from cobblekey.core.errors import BadSetup, excerpt
from cobblekey.decks.diagnostics import WHOLE_FILE, Diagnostics, Location
from cobblekey.decks.drafts import DeckKind
from cobblekey.decks.values import as_written, is_blank, normalize_name, normalize_text

MAX_ROWS = MAX_CARDS + 100
MAX_COLUMNS = 100
MAX_HEADER_ROW = 50

_SYNONYMS = {
    "id": "cardid identifier identificador",
    "kind": "type cardkind cardtype tipo",
    "points": "point pts puntos",
    "copies": "copy count quantity qty numberofcopies copias cantidad",
    "code": "python cardcode codigo",
    "title": "name cardname titulo nombre",
    "face": "shortface cara",
    "concept": "concepto",
    "level": "nivel",
    "deck": "deckname baraja",
    "pattern": "patron",
}
_COLUMNS = {name: column for column, more in _SYNONYMS.items() for name in [column, *more.split()]}
_REQUIRED: dict[DeckKind, tuple[str, ...]] = {
    "cards": ("id", "kind", "points", "code"),
    "codinca": ("kind", "pattern"),
}
_IGNORED = ""
_REMARK = re.compile("[(\uff08]")
_LIKE_CODE = re.compile(r"^\s*(return|if|elif|else|for|while|def|match|case)\b|=|\w[(\[]|^\s\s")

Entry = tuple[Location, Mapping[str, object]]
"""A row's location, and its filled cells by column."""


class Grid(NamedTuple):
    """The rows that are not empty, by number. A cell that cannot be used holds a ``BadSetup``."""

    rows: Sequence[tuple[int, Sequence[object]]]
    sheet: str | None = None


def _heading_name(heading: str) -> str:
    """A remark in brackets may follow the name."""
    return normalize_name(_REMARK.split(heading, maxsplit=1)[0])


def column_named(cell: object) -> str | None:
    """The column that a heading means."""
    if not isinstance(cell, str):
        return None
    return _COLUMNS.get(_heading_name(cell))


def header_score(cells: Sequence[object]) -> int:
    """How many of a deck's columns a row names, or 0 if that is too few for a header."""
    named = {column_named(cell) for cell in cells[:MAX_COLUMNS]} - {None}
    return len(named) if len(named) >= 3 or named == set(_REQUIRED["codinca"]) else 0


def _header_index(grid: Grid) -> int | None:
    scores = [header_score(cells) for _, cells in grid.rows[:MAX_HEADER_ROW]]
    return scores.index(max(scores)) if any(scores) else None


def holds_cards(grid: Grid) -> bool:
    """Whether a sheet is meant as a deck. A register may have "ID", "Name" and "Points" too."""
    index = _header_index(grid)
    if index is None:
        return False
    header = grid.rows[index][1]
    named = {column_named(cell) for cell in header}
    headings = [_heading_name(cell) for cell in header if isinstance(cell, str)]
    if named.issuperset(_REQUIRED["codinca"]):
        return True
    has_code = "code" in named or bool(get_close_matches("code", headings, 1, 0.8))
    return has_code and len(named & {"id", "kind", "points"}) >= 2


def entries(grids: Sequence[Grid], diagnostics: Diagnostics) -> tuple[DeckKind, list[Entry]]:
    """The kind of deck, and the rows of every sheet that has a header."""
    kinds: set[DeckKind] = set()
    sheet_names = []
    found: list[Entry] = []
    has_deck = any(map(holds_cards, grids))
    for grid in grids:
        header_index = _header_index(grid)
        if header_index is None:
            continue
        if has_deck and not holds_cards(grid):
            diagnostics.warn(WHOLE_FILE, "deck_sheet_skipped", sheet=excerpt(grid.sheet))
            continue
        header_row, header = grid.rows[header_index]
        location = Location(header_row, grid.sheet)
        columns = _columns(location, header, diagnostics)
        kind: DeckKind = "codinca" if "pattern" in columns and "code" not in columns else "cards"
        kinds.add(kind)
        sheet_names.append(excerpt(grid.sheet))
        if missing := [column for column in _REQUIRED[kind] if column not in columns]:
            diagnostics.fault(location, "deck_no_column", columns=missing)
            continue
        for number, cells in grid.rows[:header_index]:
            if sum(not is_blank(cell) for cell in cells) >= len(_REQUIRED["cards"]):
                diagnostics.warn(Location(number, grid.sheet), "deck_above_header")
        found += _rows(grid, header_index, columns, diagnostics)
    if not kinds:
        raise BadSetup("deck_no_header", columns=list(_REQUIRED["cards"]))
    if len(kinds) > 1:
        raise BadSetup("deck_two_kinds", sheets=sheet_names)
    if len(sheet_names) > 1:
        diagnostics.warn(WHOLE_FILE, "deck_several_sheets", sheets=sheet_names)
    return kinds.pop(), found


def _columns(
    location: Location, header: Sequence[object], diagnostics: Diagnostics
) -> list[str | None]:
    """Each cell's column: ``_IGNORED`` under an unknown heading, and None under no heading."""
    columns: list[str | None] = []
    # A synonym gives way to a column's own name: "name" is ignored beside "title".
    exact = {normalize_name(cell) for cell in header if isinstance(cell, str)} & _SYNONYMS.keys()
    for cell in header:
        heading = "" if is_blank(cell) else _quoted(cell)
        column = column_named(cell)
        name = _heading_name(heading)
        if column in exact and name != column:
            column = None
        elif column and column in columns:
            diagnostics.fault(location, "deck_column_twice", column=column)
        if heading and not column:
            if close := get_close_matches(name, sorted(_SYNONYMS.keys() - exact), 1, 0.8):
                diagnostics.fault(location, "deck_column_misspelt", found=heading, column=close[0])
            else:
                diagnostics.warn(location, "deck_column_ignored", found=heading)
        columns.append(_column_or_placeholder(column, cell))
    return columns


def _quoted(cell: object) -> str:
    return excerpt(as_written(cell))


def _column_or_placeholder(column: str | None, heading: object) -> str | None:
    if column:
        return column
    return None if is_blank(heading) else _IGNORED


def _rows(
    grid: Grid, header: int, columns: Sequence[str | None], diagnostics: Diagnostics
) -> Iterator[Entry]:
    first_column = next(at for at, column in enumerate(columns) if column is not None)
    for number, cells in grid.rows[header + 1 :]:
        location = Location(number, grid.sheet)
        if header_score(cells) == header_score(grid.rows[header][1]):
            # The header is repeated, perhaps in another order.
            columns = [_column_or_placeholder(column_named(cell), cell) for cell in cells]
            continue
        filled = {at: cell for at, cell in enumerate(cells) if not is_blank(cell)}
        named = {at: columns[at] if at < len(columns) else None for at in filled}
        entry = {column: filled[at] for at, column in named.items() if column}
        # Left of the table there may be row numbers. Anywhere else it may be the rest of the code.
        stray = [filled[at] for at, column in named.items() if column is None and at > first_column]
        first_cell = next(iter(filled.values()))
        if _is_remark(list(filled.values()), entry):
            diagnostics.warn(location, "deck_row_skipped", found=_quoted(first_cell))
        elif len(filled) == 1:
            diagnostics.fault(location, "deck_lone_cell", found=_quoted(first_cell))
        elif stray:
            diagnostics.fault(location, "deck_stray_cell", found=_quoted(stray[0]))
        else:
            yield location, entry


def _is_remark(filled: Sequence[object], entry: Mapping[str, object]) -> bool:
    """A heading between cards, a note or a total: anything but a card or a piece of one."""
    first = normalize_text(as_written(filled[0]))
    if first.startswith("#") and first[1:2] in (" ", "#") and "code" not in entry:
        return True
    if "code" in entry and len(filled) > 1:
        return False
    if normalize_name(first) in ("total", "totals", "sum", "suma"):
        return True
    if len(filled) > 1:
        return not entry
    if _LIKE_CODE.search(as_written(filled[0])):
        return False
    # One word alone in the code column may be the end of the code above it.
    return "code" not in entry or " " in first
