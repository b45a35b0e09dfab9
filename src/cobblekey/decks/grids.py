"""A spreadsheet's rows, found under their header and keyed by column."""

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from typing import Any, NamedTuple

from cobblekey.cards.deck import MAX_CARDS
from cobblekey.core.errors import BadSetup, excerpt
from cobblekey.decks.diagnostics import WHOLE, Findings, Place
from cobblekey.decks.values import is_blank, name_of, plain_text

MAX_ROWS = MAX_CARDS + 100
MAX_COLUMNS = 100
HEADER_WITHIN = 50

_NAMES = {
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
_COLUMNS = {name: column for column, more in _NAMES.items() for name in [column, *more.split()]}
_NEEDED = {"cards": ("id", "kind", "points", "code"), "codinca": ("kind", "pattern")}
_LIKE_CODE = re.compile(r"^\s*(return|if|elif|else|for|while|def|match|case)\b|=|\w[(\[]|^\s\s")

Entry = tuple[Place, dict[str, Any]]


class Grid(NamedTuple):
    """The rows that are not empty, by number. A cell that cannot be used holds the refusal."""

    rows: list[tuple[int, list[Any]]]
    sheet: str | None = None


def column_named(cell: object) -> str | None:
    """The column that a heading means. A remark in brackets may follow the name."""
    return _COLUMNS.get(name_of(cell.partition("(")[0])) if isinstance(cell, str) else None


def header_score(cells: Sequence[object]) -> int:
    """How many of a deck's columns a row names, or 0 if that is too few for a header."""
    named = {column_named(cell) for cell in cells[:MAX_COLUMNS]} - {None}
    return len(named) if len(named) >= 3 or named == set(_NEEDED["codinca"]) else 0


def entries(grids: Sequence[Grid], findings: Findings) -> tuple[str, list[Entry]]:
    """The kind of deck, and the rows of every sheet that has a header."""
    kinds, used = set(), []
    found: list[Entry] = []
    for grid in grids:
        scores = [header_score(cells) for _, cells in grid.rows[:HEADER_WITHIN]]
        if not any(scores):
            continue
        at = scores.index(max(scores))
        columns = _columns(Place(grid.rows[at][0], grid.sheet), grid.rows[at][1], findings)
        kind = "codinca" if "pattern" in columns and "code" not in columns else "cards"
        kinds.add(kind)
        used.append(excerpt(grid.sheet))
        if missing := [column for column in _NEEDED[kind] if column not in columns]:
            findings.fault(Place(grid.rows[at][0], grid.sheet), "deck_no_column", columns=missing)
            continue
        for number, cells in grid.rows[:at]:
            if sum(not is_blank(cell) for cell in cells) >= len(_NEEDED["cards"]):
                findings.warn(Place(number, grid.sheet), "deck_above_header")
        found += _rows(grid, at, columns, findings)
    if not kinds:
        raise BadSetup("deck_no_header", columns=list(_NEEDED["cards"]))
    if len(kinds) > 1:
        raise BadSetup("deck_two_kinds", sheets=used)
    if len(used) > 1:
        findings.warn(WHOLE, "deck_several_sheets", sheets=used)
    return kinds.pop(), found


def _columns(place: Place, header: Sequence[Any], findings: Findings) -> list[str | None]:
    """Each cell's column: "" for one that is ignored, and None where there is no heading."""
    columns: list[str | None] = []
    proper = {name_of(cell) for cell in header if isinstance(cell, str)} & _NAMES.keys()
    for cell in header:
        heading = "" if is_blank(cell) else excerpt(cell)
        column, name = column_named(cell), name_of(heading.partition("(")[0])
        if column in proper and name != column:
            column = None
        elif column and column in columns:
            findings.fault(place, "deck_column_twice", column=column)
        if heading and not column:
            if close := get_close_matches(name, sorted(_NAMES.keys() - proper), 1, 0.8):
                findings.fault(place, "deck_column_misspelt", found=heading, column=close[0])
            else:
                findings.warn(place, "deck_column_ignored", found=heading)
        columns.append(column or ("" if heading else None))
    return columns


def _rows(
    grid: Grid, header: int, columns: Sequence[str | None], findings: Findings
) -> Iterator[Entry]:
    first = next(at for at, column in enumerate(columns) if column is not None)
    for number, cells in grid.rows[header + 1 :]:
        place = Place(number, grid.sheet)
        if header_score(cells) == header_score(grid.rows[header][1]):
            columns = [column_named(cell) or (None if is_blank(cell) else "") for cell in cells]
            continue
        filled = {at: cell for at, cell in enumerate(cells) if not is_blank(cell)}
        named = {at: columns[at] if at < len(columns) else None for at in filled}
        entry = {column: filled[at] for at, column in named.items() if column}
        # Left of the table there may be row numbers. Anywhere else it may be the rest of the code.
        stray = [filled[at] for at, column in named.items() if column is None and at > first]
        if _is_remark(list(filled.values()), entry):
            findings.warn(place, "deck_row_skipped", found=excerpt(next(iter(filled.values()))))
        elif len(filled) == 1:
            findings.fault(place, "deck_lone_cell", found=excerpt(*filled.values()))
        elif stray:
            findings.fault(place, "deck_stray_cell", found=excerpt(stray[0]))
        else:
            yield place, entry


def _is_remark(filled: Sequence[Any], entry: dict[str, Any]) -> bool:
    """A heading between cards, a note or a total: anything but a card or a piece of one."""
    first = plain_text(str(filled[0]))
    if first.startswith("#") and first[1:2] in (" ", "#") and "code" not in entry:
        return True
    if "code" in entry and len(filled) > 1:
        return False
    if name_of(first) in ("total", "totals", "sum", "suma"):
        return True
    if len(filled) > 1:
        return not entry
    return not _LIKE_CODE.search(str(filled[0])) and ("code" not in entry or " " in first)
