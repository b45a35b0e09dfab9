"""Reading xlsx. A small file can unpack to a huge one, so sizes are checked before parsing."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from datetime import date, time, timedelta
from typing import Any

from openpyxl import load_workbook
from openpyxl.utils import range_boundaries
from openpyxl.utils.escape import unescape

from cobblekey.core.errors import BadSetup, excerpt
from cobblekey.decks.grids import MAX_COLUMNS, MAX_ROWS, Grid
from cobblekey.decks.values import is_blank

MAX_UNPACKED = 10_000_000
MAX_TAGS = 150_000
MAX_SHEETS = 30
MAX_TEXT = 2_000_000
MAX_MERGES = 1_000

_MAX_PARTS = 500
_LAST_ROW = 1_048_576
_MERGE = re.compile(rb"""mergeCell ref=["']([A-Z]{1,3}\d{1,7}:[A-Z]{1,3}\d{1,7})["']""")


def read_xlsx(content: bytes) -> list[Grid]:
    """Every sheet that is not hidden. A formula counts as the value that was saved with it."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive, warnings.catch_warnings():
            # openpyxl warns of styles and extensions that it drops, and none of them matters here.
            warnings.filterwarnings("ignore", module="openpyxl")
            _check_size(archive)
            return _grids(content, archive)
    except BadSetup:
        raise
    except Exception:
        # zipfile, zlib, the XML parser and openpyxl raise a dozen kinds of error at a damaged file.
        raise BadSetup("deck_bad_workbook") from None


def _check_size(archive: zipfile.ZipFile) -> None:
    parts = archive.infolist()
    if len(parts) > _MAX_PARTS or sum(part.file_size for part in parts) > MAX_UNPACKED:
        raise BadSetup("deck_workbook_too_large")
    if "[Content_Types].xml" not in archive.namelist():
        raise BadSetup("deck_other_format")
    tags = sheets = 0
    for part in parts:
        if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise BadSetup("deck_bad_workbook")
        # The stated size may be false. A bounded read stops a zip bomb from unpacking further.
        with archive.open(part) as file:
            unpacked = file.read(part.file_size + 1)
        tags += unpacked.count(b"<")
        sheets += len(re.findall(rb"[<:]sheet\s", unpacked))
    if tags > MAX_TAGS or sheets > MAX_SHEETS:
        raise BadSetup("deck_workbook_too_large")


def _grids(content: bytes, archive: zipfile.ZipFile) -> list[Grid]:
    def sheets(values: bool) -> list[Any]:
        book = load_workbook(
            io.BytesIO(content), read_only=True, data_only=values, keep_links=False
        )
        return [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]

    visible = sheets(values=True)
    # In this mode openpyxl reports no merged cells or formulas, so the XML is searched for them.
    paths = [sheet._worksheet_path for sheet in visible]
    if len(set(paths)) < len(paths):
        raise BadSetup("deck_bad_workbook")
    grids: list[Grid] = []
    characters = 0
    for index, sheet in enumerate(visible):
        source = archive.read(paths[index])
        cells = {at: cell for at, cell in _cells(sheet) if cell.value is not None}
        characters += sum(len(cell.value) for cell in cells.values() if isinstance(cell.value, str))
        if characters > MAX_TEXT:
            raise BadSetup("deck_workbook_too_large")
        values = {at: _value(cell) for at, cell in cells.items()}
        if re.search(rb"[<:]f[ >]", source):
            # A formula whose result is empty text has the type "str", and is just an empty cell.
            empty = {at for at, cell in _cells(sheet) if cell.data_type == "str"}
            for at, cell in _cells(sheets(values=False)[index]):
                if cell.data_type == "f" and at not in values and at not in empty:
                    values[at] = BadSetup("deck_cell_formula", found=excerpt(cell.value))
        _spread_merged(values, _MERGE.findall(source))
        grids.append(Grid(_rows(values), sheet.title if len(visible) > 1 else None))
        if sum(len(grid.rows) for grid in grids) > MAX_ROWS:
            raise BadSetup("deck_too_many_rows", limit=MAX_ROWS)
    return grids


def _cells(sheet: Any) -> Iterator[tuple[tuple[int, int], Any]]:
    # Some programs state a size that leaves rows out.
    sheet.reset_dimensions()
    cells_seen = 0
    for number, row in enumerate(sheet.iter_rows(), 1):
        cells_seen += len(row)
        if number > _LAST_ROW or cells_seen > MAX_ROWS * MAX_COLUMNS:
            raise BadSetup("deck_workbook_too_large")
        for column, cell in enumerate(row, 1):
            if cell.value is not None or cell.data_type == "str":
                if column > MAX_COLUMNS:
                    raise BadSetup("deck_too_many_columns", limit=MAX_COLUMNS)
                yield (number, column), cell


def _value(cell: Any) -> object:
    if cell.data_type == "e":
        return BadSetup("deck_cell_error", found=excerpt(cell.value))
    if isinstance(cell.value, date | time | timedelta):
        return BadSetup("deck_cell_date", found=str(cell.value).removesuffix(" 00:00:00"))
    return unescape(cell.value) if isinstance(cell.value, str) else cell.value


def _spread_merged(values: dict[tuple[int, int], object], merges: list[bytes]) -> None:
    """A cell that is merged down several rows belongs to each of them."""
    if len(merges) > MAX_MERGES:
        raise BadSetup("deck_workbook_too_large")
    rows = sorted({row for row, _ in values})
    if len(rows) > MAX_ROWS:
        raise BadSetup("deck_too_many_rows", limit=MAX_ROWS)
    for merge in merges:
        left, top, _, bottom = (edge or 0 for edge in range_boundaries(merge.decode()))
        if (top, left) in values and bottom > top:
            values.update({(row, left): values[top, left] for row in rows if top < row <= bottom})


def _rows(values: dict[tuple[int, int], object]) -> list[tuple[int, list[object]]]:
    rows: dict[int, list[object]] = {}
    for row, column in sorted(values):
        if not is_blank(values[row, column]):
            cells = rows.setdefault(row, [])
            cells += [None] * (column - len(cells) - 1)
            cells.append(values[row, column])
    return list(rows.items())
