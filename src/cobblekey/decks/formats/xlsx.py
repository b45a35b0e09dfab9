"""Reading xlsx: each cell as the spreadsheet shows it.

Only cells and their number formats are looked at. openpyxl's reader checks everything else too, and
refuses workbooks that real programs save; calamine gives neither formats nor errors.
"""

import io
import math
import re
import zipfile
from collections.abc import Callable, Iterator
from itertools import chain, islice
from typing import NamedTuple
from xml.etree.ElementTree import Element

from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format
from openpyxl.utils.cell import coordinate_to_tuple, range_boundaries
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel
from openpyxl.utils.escape import unescape

from cobblekey.core.errors import BadSetup
from cobblekey.decks.cells import ShownNumber, cell_fault, is_error_text
from cobblekey.decks.formats.number_formats import MAX_FORMAT, general, shown_number, shown_text
from cobblekey.decks.formats.package import Package
from cobblekey.decks.grids import MAX_COLUMNS, MAX_HEADER_ROW, MAX_ROWS, Grid, holds_cards
from cobblekey.decks.values import is_blank

MAX_SHEETS = 200
MAX_TEXT = 2_000_000
MAX_MERGES = 1_000

_LAST_ROW = 1_048_576
# A file gives only the number of a built-in format. These are dates in East Asia and Thailand.
_LOCAL_DATES = dict.fromkeys([*range(27, 37), *range(50, 59), *range(71, 82)], "yyyy-mm-dd")
_UNKNOWN_FORMAT = "[unknown]"


class _Style(NamedTuple):
    number_format: str = "General"
    is_text: bool = False
    """Formatted as text, or typed after an apostrophe, so that what it holds is meant."""


class _Row(NamedTuple):
    number: int
    cells: list[object]
    is_too_wide: bool


def read_xlsx(content: bytes, is_wanted: Callable[[Grid], bool] = holds_cards) -> list[Grid]:
    """Every sheet that is not hidden. A formula counts as the value that was saved with it.

    Of a sheet whose top is not wanted, no more is read, and no limit applies to it.
    """
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            return _Workbook(Package(archive), is_wanted).grids()
    except BadSetup:
        raise
    except Exception:
        # zipfile, zlib and the XML parser raise a dozen kinds of error at a damaged file.
        raise BadSetup("deck_bad_workbook") from None


class _Workbook:
    def __init__(self, package: Package, is_wanted: Callable[[Grid], bool]) -> None:
        self.package = package
        self.is_wanted = is_wanted
        documents = {link.kind: link.path for link in package.relationships("").values()}
        self.path = documents.get("officeDocument", "xl/workbook.xml")
        if not package.has(self.path) or self.path.endswith(".bin"):
            raise BadSetup("deck_other_format")
        self.links = package.relationships(self.path)
        parts = {link.kind: link.path for link in self.links.values() if package.has(link.path)}
        self.styles = _styles(package, parts["styles"]) if "styles" in parts else []
        # Shared strings are read as far as they are needed, since most may be another sheet's.
        self.strings: list[str] = []
        self.unread_strings: Iterator[str] = iter(())
        if "sharedStrings" in parts:
            self.unread_strings = map(_text, package.elements(parts["sharedStrings"], "si"))
        self.epoch = WINDOWS_EPOCH
        self.characters = 0

    def grids(self) -> list[Grid]:
        sheets = self._visible_sheets()
        grids: list[Grid] = []
        for name, path in sheets:
            grids.append(Grid(self._sheet(path), name if len(sheets) > 1 else None))
            if sum(len(grid.rows) for grid in grids if self.is_wanted(grid)) > MAX_ROWS:
                raise BadSetup("deck_too_many_rows", limit=MAX_ROWS)
        return grids

    def _visible_sheets(self) -> list[tuple[str, str]]:
        sheets = []
        for element in self.package.elements(self.path, "sheet", "workbookPr"):
            if element.get("date1904") in ("1", "true"):
                self.epoch = MAC_EPOCH
            if element.tag == "sheet" and element.get("state", "visible") == "visible":
                link = self.links.get(element.get("id", ""))
                if link and link.kind == "worksheet":
                    sheets.append((element.attrib["name"], link.path))
        if len(sheets) > MAX_SHEETS:
            raise BadSetup("deck_workbook_too_large")
        return sheets

    def _sheet(self, path: str) -> list[tuple[int, list[object]]]:
        merges: list[str] = []
        rows = self._rows(path, merges)
        top = list(islice(rows, MAX_HEADER_ROW))
        table = {row.number: row.cells for row in top if row.cells}
        if not self.is_wanted(Grid(list(table.items()))):
            return list(table.items())
        for row in chain(top, rows):
            if row.is_too_wide:
                raise BadSetup("deck_too_many_columns", limit=MAX_COLUMNS)
            table[row.number] = row.cells
            if len(table) > MAX_ROWS:
                raise BadSetup("deck_too_many_rows", limit=MAX_ROWS)
        _spread_merged(table, merges)
        return sorted(table.items())

    def _rows(self, path: str, merges: list[str]) -> Iterator[_Row]:
        """The rows that are not empty. The merged ranges, which follow them, go into ``merges``."""
        number = 0
        for element in self.package.elements(path, "row", "mergeCell"):
            if element.tag == "mergeCell":
                merges.append(element.attrib["ref"])
                continue
            # A row or a cell that gives no place follows the one before.
            number = int(element.get("r", number + 1))
            if number > _LAST_ROW:
                raise BadSetup("deck_workbook_too_large")
            row = self._row(element, number)
            if row.cells or row.is_too_wide:
                yield row

    def _row(self, element: Element, number: int) -> _Row:
        cells: list[object] = []
        column = 0
        for cell in element.iterfind("c"):
            place = cell.get("r")
            column = coordinate_to_tuple(place)[1] if place else column + 1
            value = self._value(cell, number, column)
            if not is_blank(value):
                if column > MAX_COLUMNS:
                    return _Row(number, cells, is_too_wide=True)
                _put(cells, column, value)
        return _Row(number, cells, is_too_wide=False)

    def _value(self, cell: Element, row: int, column: int) -> object:
        kind = cell.get("t", "n")
        saved = cell.findtext("v", "")
        formula = cell.find("f")
        style_index = int(cell.get("s") or 0)
        style = self.styles[style_index] if style_index < len(self.styles) else _Style()
        if (inline := cell.find("is")) is not None:
            return self._shown_text(_text(inline), style, row, column)
        if not saved.strip():
            # A formula whose result is empty text has the type "str", and is just an empty cell.
            if formula is None or (kind == "str" and cell.find("v") is not None):
                return None
            return cell_fault("deck_cell_formula", row, column, f"={formula.text or '…'}")
        match kind:
            case "s":
                return self._shown_text(self._shared_string(int(saved)), style, row, column)
            case "str" | "inlineStr":
                return self._shown_text(unescape(saved), style, row, column)
            case "e":
                return cell_fault("deck_cell_error", row, column, saved)
            case "d":
                return cell_fault("deck_cell_date", row, column, re.sub("T00:00:00.*", "", saved))
            case "b":
                return saved.strip() in ("1", "true")
        return self._shown_number(float(saved), style.number_format, row, column)

    def _shared_string(self, index: int) -> str:
        self.strings += islice(self.unread_strings, max(index + 1 - len(self.strings), 0))
        return self.strings[index]

    def _shown_text(self, text: str, style: _Style, row: int, column: int) -> object:
        self.characters += len(text)
        if self.characters > MAX_TEXT:
            raise BadSetup("deck_workbook_too_large")
        if not style.is_text and is_error_text(text):
            return cell_fault("deck_cell_error", row, column, text)
        return shown_text(text, style.number_format) if "@" in style.number_format else text

    def _shown_number(self, number: float, number_format: str, row: int, column: int) -> object:
        if not math.isfinite(number):
            return cell_fault("deck_cell_error", row, column, number)
        stored = int(number) if number.is_integer() else float(general(number))
        if number_format.lower() in ("general", "@", ""):
            return stored
        if is_date_format(number_format):
            return cell_fault("deck_cell_date", row, column, self._date(number))
        text = shown_number(number, number_format)
        if text is None:
            return cell_fault("deck_cell_format", row, column, stored)
        # 100% is stored as 1, but whoever typed it did not mean one point.
        if "%" in text:
            return text
        shown = ShownNumber(text)
        shown.stored = stored
        return shown

    def _date(self, number: float) -> str:
        try:
            return str(from_excel(number, self.epoch)).removesuffix(" 00:00:00")
        except (OverflowError, ValueError):
            return general(number)


def _styles(package: Package, path: str) -> list[_Style]:
    formats: dict[int, str] = {**BUILTIN_FORMATS, **_LOCAL_DATES}
    cell_styles: list[dict[str, str]] = []
    for group in package.elements(path, "numFmts", "cellXfs"):
        if group.tag == "numFmts":
            formats |= {int(each.attrib["numFmtId"]): each.get("formatCode", "") for each in group}
        else:
            cell_styles = [each.attrib for each in group]
    styles = []
    for style in cell_styles:
        number_format = formats.get(int(style.get("numFmtId") or 0), _UNKNOWN_FORMAT)
        if len(number_format) > MAX_FORMAT:
            number_format = _UNKNOWN_FORMAT
        is_text = number_format == "@" or style.get("quotePrefix") in ("1", "true")
        styles.append(_Style(number_format, is_text))
    return styles


def _text(item: Element) -> str:
    """Plain text, or runs of it in several fonts. A Japanese cell's reading aid is left out."""
    pieces = chain(item.iterfind("t"), item.iterfind("r/t"))
    return unescape("".join(piece.text or "" for piece in pieces))


def _put(cells: list[object], column: int, value: object) -> None:
    cells += [None] * (column - len(cells))
    cells[column - 1] = value


def _spread_merged(table: dict[int, list[object]], merges: list[str]) -> None:
    """A cell that is merged down several rows belongs to each of them."""
    if len(merges) > MAX_MERGES:
        raise BadSetup("deck_workbook_too_large")
    for merge in merges:
        left, top, _, bottom = (edge or 0 for edge in range_boundaries(merge))
        first = table.get(top, [])
        if 0 < left <= len(first) and first[left - 1] is not None:
            for row, cells in table.items():
                if top < row <= bottom:
                    _put(cells, left, first[left - 1])
